// What differs between two texts that say the same: ids, times and counters.
const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');

/** From a name to its value, in prose or in JSON. */
const IS = /\\?["']?[ :=#]{1,3}\\?["']?/.source;

/** A field that is new in every request. */
const STAMP = new RegExp(
  `\\b(?:(?:request|req|trace|correlation|span|run|call|ray|event|message|incident|idempotency)[ _-]?(?:id|key)|ref|reference|nonce|timestamp|ts)${IS}[\\w:.+-]{0,64}\\d[\\w-]{0,64}`,
);
const ID =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]{0,64}\d)(?=\d{0,64}[a-f])[\da-f]{7,64}\b|\b0x[\da-f]{4,16}\b|\b(?:req|call|run|msg|trace|toolu|chatcmpl|txn)[-_](?=[a-z_-]{0,64}\d)[\w-]{1,64}|\b(?:ticket|job|receipt|submission|transaction|build)[ :#-]{1,2}\d{4,20}(?![\w-])|\/tmp\/[\w-]{1,64}/;
const CLOCK =
  /(?:\b\d{4}-\d\d-\d\d[T ]|\b)\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?|\b1\d{9}(?:\d{3}|\.\d{1,9})?\b/;
export const DURATION = /\b\d{1,12}(?:\.\d{1,20})? ?(?:(?:[mnµu]?s|secs?|(?:milli)?seconds?|mins?|minutes?)\b|초)/;
const COUNTER = new RegExp(
  `(?:\\b(?:attempts?|try|retry|retries|round|iteration|turn|run|request|call|pid|seed|versuch|intento|tentative|took|(?:elapsed|duration|latency|took|time|retry_after)\\w{0,8}|\\w{0,12}tokens|quota|credits)|시도)${IS}\\d{1,12}(?:\\.\\d{1,20})?|\\b\\d{1,6}(?:(?:st|nd|rd|th) (?:attempt|try|time)| (?:attempts?|tries|retries|tokens)\\b|번째 시도|회차)`,
);

const STAMPS = anyOf(STAMP);
const NOISE = anyOf(STAMP, ID, CLOCK, DURATION, COUNTER);

export function withoutStamps(text: string): string {
  return text.replace(STAMPS, '#');
}

export function withoutNoise(text: string): string {
  return text.replace(NOISE, '#');
}
