import type { Span } from '../syntax/text';
import { nearest } from './nearest';

export const SCORE_OPERATORS = ['>=', '>', '<=', '<', '=='] as const;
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
  | { readonly type: 'invalid'; readonly token: Span; readonly reason: string; readonly repair?: Repair }
  /** Not text at all, which the schema check reports. */
  | { readonly type: 'unreadable' };

export interface Repair {
  readonly title: string;
  readonly text: string;
}

interface Token extends Span {
  readonly text: string;
}

const ALWAYS: Condition = { type: 'always' };
const SUBJECTS = ['true', 'approvals_resolved', 'judge.route', 'judge.score'];
const TOKEN = /"[^"]*"?|'[^']*'?|[=<>!]+|[&|]+|[()]|[^\s"'=<>!&|()]+/g;
const BARE_NAME = /^[^\s"'=<>!&|()\u2018-\u201F]+$/;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const TYPOGRAPHY = /[\u2018-\u201F]|[^\S \t\r\n]/g;
const FORMS = 'A condition is true, approvals_resolved, judge.route == NAME or judge.score >= NUMBER.';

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
  const invalid = (token: Token, reason: string, meant?: string): Condition => ({
    type: 'invalid',
    token,
    reason,
    repair: meant
      ? {
          title: `Change '${token.text}' to '${meant}'`,
          text: text.slice(0, token.start) + meant + text.slice(token.end),
        }
      : undefined,
  });
  const tooLong = (token: Token): Condition =>
    invalid(
      token,
      `The condition should end before '${token.text}'. An edge has one test: add an edge for another, or quote a name that has spaces.`,
    );

  if (!subject) return { type: 'invalid', token: { start: 0, end: 0 }, reason: `The condition is empty. ${FORMS}` };
  if (!SUBJECTS.includes(subject.text)) {
    const meant = nearest(subject.text, SUBJECTS) ?? SUBJECTS.find((known) => known === `judge.${subject.text}`);
    return invalid(subject, `'${subject.text}' cannot start a condition. ${FORMS}`, meant);
  }
  if (subject.text === 'true') return operator ? tooLong(operator) : ALWAYS;
  if (subject.text === 'approvals_resolved') return operator ? tooLong(operator) : { type: 'approvals_resolved' };

  const testsRoute = subject.text === 'judge.route';
  const operators: readonly string[] = testsRoute ? ['=='] : SCORE_OPERATORS;
  const wanted = testsRoute ? "a route's name" : 'a number from 0 to 1';
  if (!operator)
    return invalid(subject, `${subject.text} must be followed by ${operators.join(' or ')} and ${wanted}.`);
  if (!operators.includes(operator.text)) {
    const meant = /^=+$/.test(operator.text)
      ? '=='
      : operators.find((known) => known === [...operator.text].reverse().join(''));
    return invalid(
      operator,
      `${subject.text} is compared with ${operators.join(' or ')}, not '${operator.text}'.`,
      meant,
    );
  }
  if (!operand) return invalid(operator, `${operator.text} must be followed by ${wanted}.`);

  const subjectSpan = { start: subject.start, end: subject.end };
  if (!testsRoute) {
    const threshold = NUMBER.test(operand.text) ? Number(operand.text) : Number.NaN;
    if (!Number.isFinite(threshold)) {
      return invalid(
        operand,
        `'${operand.text}' is not ${wanted}.`,
        /^\d+,\d+$/.test(operand.text) ? operand.text.replace(',', '.') : undefined,
      );
    }
    return surplus
      ? tooLong(surplus)
      : { type: 'score', subject: subjectSpan, operator: operator.text as ScoreOperator, threshold };
  }
  const quote = /^["']/.exec(operand.text)?.[0] ?? '';
  if (quote && !operand.text.slice(1).endsWith(quote))
    return invalid(operand, 'The quote around this name is not closed.', operand.text.trimEnd() + quote);
  const name = { start: operand.start + quote.length, end: operand.end - quote.length };
  if (quote ? name.start === name.end : !BARE_NAME.test(operand.text))
    return invalid(operand, `${operand.text} is not ${wanted}.`);
  return surplus
    ? tooLong(surplus)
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
    .replace(TYPOGRAPHY, (character) => (/\s/.test(character) ? ' ' : "'"));
  return {
    type: 'invalid',
    token: isSpace ? { start: 0, end: 0 } : { start: odd.index, end: odd.index + 1 },
    reason: isSpace
      ? 'The condition has a non-breaking or other special space, which the runtime does not read as a space. Use a plain one.'
      : `${odd[0]} is a curly quote, which does not quote anything. Use a straight one.`,
    repair: { title: isSpace ? 'Use plain spaces' : 'Use straight quotes', text: plain },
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

/** A condition in short, for a label: the route, `score >= 0.8`, or nothing for `true`. */
export function conditionLabel(condition: Condition): string {
  switch (condition.type) {
    case 'route':
      return condition.route;
    case 'score':
      return `score ${condition.operator} ${condition.threshold}`;
    case 'approvals_resolved':
      return 'approvals resolved';
    case 'always':
      return '';
    default:
      return '?';
  }
}
