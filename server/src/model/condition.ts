import type { Span } from '../syntax/spans';
import { nearest } from './nearest';

const SCORE_OPERATORS = ['>=', '>', '<=', '<', '=='] as const;
export type ScoreOperator = (typeof SCORE_OPERATORS)[number];

/** Spans are offsets into the condition's text. */
export type Condition =
  | { readonly type: 'always' }
  | { readonly type: 'approvals_resolved' }
  | {
      readonly type: 'route';
      readonly subject: Span;
      readonly route: string;
      readonly name: Span;
      readonly quote: string;
    }
  | { readonly type: 'score'; readonly subject: Span; readonly operator: ScoreOperator; readonly threshold: number }
  | { readonly type: 'invalid'; readonly token: Token; readonly fault: ConditionFault; readonly repair?: Repair }
  /** The `when` is not text, which the schema check reports. */
  | { readonly type: 'unreadable' };

export type ConditionFault =
  | 'empty'
  | 'unknown-subject'
  | 'too-long'
  | `${'route' | 'score'}-${'without-operator' | 'wrong-operator' | 'without-operand' | 'wrong-operand'}`
  | 'open-quote'
  | 'odd-space'
  | 'curly-quote';

export interface Repair {
  /** The whole condition, mended. */
  readonly text: string;
  /** What takes the place of the marked token, if only that changes. */
  readonly token?: string;
}

export interface Token extends Span {
  readonly text: string;
}

const ALWAYS: Condition = { type: 'always' };
const SUBJECTS = ['true', 'approvals_resolved', 'judge.route', 'judge.score'];
const TOKEN = /"[^"]*"?|'[^']*'?|[=<>!]+|[&|]+|[()]|[^\s"'=<>!&|()]+/g;
const BARE_NAME = /^[^\s"'=<>!&|()\u2018-\u201F]+$/;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const TYPOGRAPHY = /[\u2018-\u201F]|[^\S \t\r\n]/g;

export function isUnconditional({ type }: Condition): boolean {
  return type === 'always' || type === 'approvals_resolved';
}

export function parseCondition(text: string): Condition {
  if (text === 'true') return ALWAYS;
  const tokens: Token[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (tokens.push({ text: token, start: index, end: index + token.length }) > 3) break;
  }
  return typographyFault(text, tokens) ?? parseTokens(text, tokens);
}

function parseTokens(text: string, [subject, operator, operand, surplus]: readonly (Token | undefined)[]): Condition {
  const invalid = (token: Token, fault: ConditionFault, meant?: string): Condition => ({
    type: 'invalid',
    token,
    fault,
    repair: meant ? { token: meant, text: text.slice(0, token.start) + meant + text.slice(token.end) } : undefined,
  });

  if (!subject) return invalid({ start: 0, end: 0, text: '' }, 'empty');
  if (!SUBJECTS.includes(subject.text)) {
    const meant = nearest(subject.text, SUBJECTS) ?? SUBJECTS.find((known) => known === `judge.${subject.text}`);
    return invalid(subject, 'unknown-subject', meant);
  }
  if (subject.text === 'true') return operator ? invalid(operator, 'too-long') : ALWAYS;
  if (subject.text === 'approvals_resolved')
    return operator ? invalid(operator, 'too-long') : { type: 'approvals_resolved' };

  const tests = subject.text === 'judge.route' ? 'route' : 'score';
  const operators: readonly string[] = tests === 'route' ? ['=='] : SCORE_OPERATORS;
  if (!operator) return invalid(subject, `${tests}-without-operator`);
  if (!operators.includes(operator.text)) {
    const reversed = [...operator.text].reverse().join('');
    return invalid(
      operator,
      `${tests}-wrong-operator`,
      /^=+$/.test(operator.text) ? '==' : operators.find((known) => known === reversed),
    );
  }
  if (!operand) return invalid(operator, `${tests}-without-operand`);

  const subjectSpan = { start: subject.start, end: subject.end };
  if (tests === 'score') {
    const threshold = NUMBER.test(operand.text) ? Number(operand.text) : Number.NaN;
    if (!Number.isFinite(threshold))
      return invalid(
        operand,
        'score-wrong-operand',
        /^\d+,\d+$/.test(operand.text) ? operand.text.replace(',', '.') : undefined,
      );
    return surplus
      ? invalid(surplus, 'too-long')
      : { type: 'score', subject: subjectSpan, operator: operator.text as ScoreOperator, threshold };
  }
  const quote = /^["']/.exec(operand.text)?.[0] ?? '';
  if (quote && !operand.text.slice(1).endsWith(quote))
    return invalid(operand, 'open-quote', operand.text.trimEnd() + quote);
  const name = { start: operand.start + quote.length, end: operand.end - quote.length };
  if (quote ? name.start === name.end : !BARE_NAME.test(operand.text)) return invalid(operand, 'route-wrong-operand');
  return surplus
    ? invalid(surplus, 'too-long')
    : { type: 'route', subject: subjectSpan, route: text.slice(name.start, name.end), name, quote };
}

/** Curly quotes and no-break spaces come from word processors and chat programs. */
function typographyFault(text: string, tokens: readonly Token[]): Condition | undefined {
  const isQuoted = (at: number): boolean =>
    tokens.some((token) => /^["']/.test(token.text) && token.start < at && at < token.end);
  const odd = [...text.matchAll(TYPOGRAPHY)].find(({ index }) => !isQuoted(index));
  if (!odd) return undefined;
  const isSpace = /\s/.test(odd[0]);
  const plain = text
    .trim()
    .replace(/^[\u2018-\u201F](.*)[\u2018-\u201F]$/s, '$1')
    .replace(TYPOGRAPHY, (character) => (/\s/.test(character) ? ' ' : character < '\u201C' ? "'" : '"'));
  return {
    type: 'invalid',
    token: isSpace ? { start: 0, end: 0, text: '' } : { start: odd.index, end: odd.index + 1, text: odd[0] },
    fault: isSpace ? 'odd-space' : 'curly-quote',
    repair: { text: plain },
  };
}

/** A route's name as a condition needs it. Undefined if it has both kinds of quote, which no condition can hold. */
export function routeInCondition(route: string, preferredQuote = ''): string | undefined {
  const quote = [preferredQuote, "'", '"'].find((mark) =>
    mark === '' ? BARE_NAME.test(route) : !route.includes(mark),
  );
  return quote === undefined ? undefined : quote + route + quote;
}

/** A route condition's text with another route, its spacing kept. */
export function withRoute(
  text: string,
  { route: old, name, quote }: Extract<Condition, { type: 'route' }>,
  route: string,
): string {
  const written = routeInCondition(route, BARE_NAME.test(old) ? quote : '') ?? route;
  return text.slice(0, name.start - quote.length) + written + text.slice(name.end + quote.length);
}

export function routeCondition(route: string): string {
  return `judge.route == ${routeInCondition(route) ?? route}`;
}

export function scoreHolds(operator: ScoreOperator, threshold: number, score: number): boolean {
  switch (operator) {
    case '>=':
      return score >= threshold;
    case '>':
      return score > threshold;
    case '<=':
      return score <= threshold;
    case '<':
      return score < threshold;
    case '==':
      return score === threshold;
  }
}
