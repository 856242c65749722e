// What a text says: that something failed, that it went well, or neither.
import { shortened, visible } from '../../wording/names';
import { withoutNoise } from '../noise';

/** Mentions of failure that report none. */
const HARMLESS =
  /\b(?:no|0|zero|without) (?:new )?(?:errors?|failures?|failed|issues|problems|warnings|violations)(?: (?:found|detected))?|["']?\b(?:is_?)?(?:errors?|failed|failures?|stderr)["']?[:=] ?(?:null|none|false|0|\[\]|""|'')/gi;
const FAILURE =
  /errors?\b|exception\b|\b(?:fail(?:s|ed|ure|ing)?|traceback|denied|forbidden|unauthori[sz]ed|invalid|refused|rejected|declined|violation|timed out|timeout|unavailable|unable|cannot|can't|could not|couldn't|exceeded|expired|malformed|unterminated|fatal|aborted|killed|crashed|unknown|unsupported|unreachable|too many|out of (?:memory|range)|no space|rate limit|not (?:found|valid|allowed|permitted|authori[sz]ed|supported|available)|does not exist|no such)\b|fehler|fehlgeschlagen|verweigert|erreur|échec|denegado|오류|실패|거부|エラー|失敗|错误|失败/i;
const VAGUE = /errors?|exception|traceback/gi;
const NOTHING =
  /^\W*(?:no|none|null|nothing|empty|0|keine?|nichts|aucune?|ning[uú]n|sin|nenhum|nessun)\b|\b(?:no|0|zero) (?:\w+ ){0,2}(?:results?|match(?:es)?|hits|found)\b|\bnothing\b|^\s*(?:\[\s*\]|\{\s*\})\s*$|["'](?:results?|items|hits|matches|documents|docs|rows|data|records)["']: ?\[\]|["'](?:total|count|found|\w+_count|total_?\w+)["']: ?(?:0|false)\b|없습니다|없음|ありません|見つかりません|没有|未找到|no se encontr/i;
const SUCCESS =
  /^[^\p{L}]*(?:(?:status|result|state)[^\p{L}]+)?(?:all |tests? |checks? )*(?:ok(?:ay)?|done|success(?:ful(?:ly)?)?|pass(?:ed|es)?|yes|true|good|fine|valid|approved?|accept(?:ed)?|saved|stored|sent|queued|complete[d]?|lgtm|looks good|green|clean|safe|ack(?:nowledged)?)\b/iu;
/** What a tool says when it has done as it was asked. */
const DONE =
  /\b(?:successfully|saved|stored|sent(?! back)|queued|created|written|wrote|updated|uploaded|deleted|scheduled|accepted)\b/i;
const REFUSAL =
  /^(?:no|not|false|bad|red|un\p{L}+|in(?:valid|correct|complete)|fail\p{L}*|re(?:ject|vis|work|try|do)\p{L}*|needs?\S*)\b/iu;
const GO_ON = /\b(?:continue|go on|keep going|carry on|next|left off|stopped|resume)\b|계속|이어서|続き|继续|weiter/i;
/** Advice that frameworks and prompts put after any failure. */
const ADVICE = /^\W*(?:please|fix|try|retry)\b/i;
/** A test runner's last line. */
const TALLY = /\b\d+ (?:failed|failing|errors?|problems?)\b/i;

const LONGEST_QUOTE = 160;
const SHORT = 200;
/** A tool's answer that is longer is more than a word of thanks. */
export const LONG_ANSWER = 120;

function sentencesIn(text: string): string[] {
  return text
    .split(/(?<=[.!?。])\s+|\n|\\n/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence));
}

const tellsOfFailure = (text: string): boolean => FAILURE.test(text.replace(HARMLESS, ''));

/** A failure is told at the start or at the end. In between, a document may speak of any. */
export function isFailure(text: string): boolean {
  return tellsOfFailure(text.slice(0, SHORT / 2)) || tellsOfFailure(text.slice(-SHORT));
}

export function beginsWithFailure(text: string): boolean {
  return tellsOfFailure(text.slice(0, 24));
}

/** JSON with an empty list, and nothing else but keys and empty values. */
const isHollow = (text: string): boolean =>
  /^\{.*\[\]/s.test(text) &&
  !FAILURE.test(text) &&
  !/[\p{L}1-9]/u.test(text.replace(/["'][^"']*["']:|null|None|false/gi, ''));

export function isNothing(text: string): boolean {
  return text.length <= SHORT && (text === '' || isHollow(text) || NOTHING.test(text.replace(HARMLESS, '')));
}

export function isSuccess(text: string): boolean {
  const isClean = text.replace(HARMLESS, '') !== text && text.length < SHORT / 4;
  return (SUCCESS.test(text) || isClean || DONE.test(text.slice(0, SHORT / 4))) && !isFailure(text);
}

/** A verdict against the work. */
export function isRefusal(text: string): boolean {
  return REFUSAL.test(text) || isFailure(text);
}

export function asksToGoOn(text: string): boolean {
  return GO_ON.test(text);
}

/** One word, such as a route or a status. */
export function isLabel(text: string): boolean {
  return /^[\w.:/-]{1,24}$|^\p{L}{1,4}$/u.test(text);
}

/** An echo such as `test` must not be taken out of `latest`. */
function withoutWords(text: string, words: string): string {
  const isLetter = (at: number): boolean => /[a-z]/i.test(text[at] ?? '');
  return text.replaceAll(words, (found, at) => (isLetter(at - 1) || isLetter(at + found.length) ? found : '#'));
}

/** The text without what it only quotes, such as the query that it answers. */
export function withoutEchoes(text: string, echoes: readonly string[]): string {
  const longestFirst = echoes.filter((echo) => echo.length > 2).sort((a, b) => b.length - a.length);
  return withoutNoise(longestFirst.reduce((rest, echo) => (rest === echo ? rest : withoutWords(rest, echo)), text));
}

/** The same for two reports that end in the same failure, and tell of as many. Undefined if the text ends in none. */
export function gistOf(text: string): string | undefined {
  const sentences = sentencesIn(text).filter((sentence) => !ADVICE.test(sentence));
  const clauses = (sentences.findLast((sentence) => !TALLY.test(sentence)) ?? '').split(': ');
  // In one long sentence, the request comes first and the cause last.
  const last = clauses.join(': ').length > SHORT ? clauses[clauses.length - 1] : clauses.join(': ');
  if (!tellsOfFailure(last) || last.split(' ').length < 3 || text.length < SHORT) return undefined;
  return JSON.stringify([last, sentences.filter(tellsOfFailure).length, sentences.filter((one) => TALLY.test(one))]);
}

/** The part of a long text that matters: from its last word of a failure on, without the advice that follows. */
function failingPart(text: string): string | undefined {
  const sentences = sentencesIn(text).filter((sentence) => !ADVICE.test(sentence));
  const failing = sentences.map((sentence) => (tellsOfFailure(sentence) && !TALLY.test(sentence) ? sentence : ''));
  // "Permission denied" says more than "an error occurred".
  const telling = failing.findLastIndex((sentence) => tellsOfFailure(sentence.replace(VAGUE, '')));
  const last = failing.findLastIndex((sentence) => sentence !== '' && !/https?:/.test(sentence));
  const at = /^[\w.]+(?:Error|Exception): /.test(sentences[last] ?? '') || telling < 0 ? last : telling;
  if (at < 0 || !isFailure(text)) return undefined;
  const rest = sentences.slice(at).join(' ');
  // A text that only calls itself an error may have its cause anywhere after that.
  return (at > 0 ? '…' : '') + (rest.length > LONGEST_QUOTE && (at > 0 || telling === 0) ? sentences[at] : rest);
}

/** A text in quotes, or JSON as it is. Of a long one, the part that matters, or else its ends. */
export function quote(text: string): string {
  const oneLine = (lines: string): string => lines.trim().replace(/\s+/g, ' ');
  const whole = oneLine(text);
  const part = whole.length > LONGEST_QUOTE ? oneLine(failingPart(text) ?? whole) : whole;
  const [head, tail] = [LONGEST_QUOTE / 4, (3 * LONGEST_QUOTE) / 4];
  const shown = part.length > LONGEST_QUOTE + 1 ? shortened(part, head) + part.slice(-tail).toWellFormed() : part;
  return visible(/^\[.*\]$|^\{.*\}$/.test(part) ? shown : `"${shown}"`);
}
