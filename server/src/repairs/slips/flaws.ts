// What is wrong with one line by itself. An edit of its signs is worth trying only if it leaves fewer flaws.
import { parseCondition } from '../../model/condition';
import { keyOf, type Line } from '../../model/lines';
import { PARENT_KEYS, takesList, takesProse } from '../../model/schema';
import { signsInName } from '../../rules/fixes/oddness';
import { CLOSERS, isScalarToken, nameOf, type Token } from '../../syntax/tokens';

/** What the lines around tell about the line that is checked. */
export interface Surroundings {
  /** The next line that is neither empty nor a comment. */
  readonly next: Line | undefined;
  /** The closing brackets that are too many in the lines around. */
  readonly surplus: readonly string[];
}

const endsValue = (token: Token | undefined): boolean =>
  isScalarToken(token) || ['closer', 'alias', 'header'].includes(token?.type ?? '');
const startsValue = (token: Token | undefined): boolean =>
  isScalarToken(token) || ['opener', 'alias', 'header'].includes(token?.type ?? '');

function flawsInValue(token: Token, key: string | undefined): number {
  if (takesProse(key)) return 0;
  const name = nameOf(token);
  if (key !== 'when') return signsInName(name) + (name.includes(' ') ? 1 : 0);
  const condition = parseCondition(token.type === 'quoted' ? name.replaceAll('\\"', '"') : name);
  return condition.type === 'route' ? signsInName(condition.route) : condition.type === 'invalid' ? 1 : 0;
}

export function flawsOf(line: Line, { next, surplus }: Surroundings): number {
  const tokens = line.tokens.filter(({ type }) => type !== 'property');
  const goesOn =
    next !== undefined && next.indent.length + (next.tokens[0]?.type === 'closer' ? 1 : 0) > line.indent.length;
  const open: string[] = [];
  let key: string | undefined;
  let hasColon = false;
  // YAML takes `&quot;` for an anchor.
  let flaws = line.tokens.filter(({ type, text }) => type === 'property' && text.includes(';')).length;
  const count = (isFlaw: boolean): void => {
    if (isFlaw) flaws++;
  };
  tokens.forEach((token, i) => {
    const [before, after] = [tokens[i - 1], tokens[i + 1]];
    count(startsValue(token) && endsValue(before));
    count(token.type === 'other' || (token.type === 'unclosed' && next?.role !== 'text'));
    if (isScalarToken(token) && after?.type === 'colon') {
      key = nameOf(token);
      flaws += key === '<<' ? 0 : signsInName(key) + (key.includes(' ') ? 1 : 0);
    } else if (isScalarToken(token)) {
      const isValue = before?.type === 'colon';
      flaws += flawsInValue(token, isValue ? key : undefined);
      const lacksKey = open.at(-1) === '{' || PARENT_KEYS.has(/^\w+(?=\W)/.exec(nameOf(token))?.[0] ?? '');
      count(!isValue && (lacksKey || (i === 0 && !line.inBrackets)));
      count(isValue && takesList(key));
    } else if (token.type === 'alias') {
      count(!/^\*[\w-]+$/.test(token.text));
    } else if (token.type === 'colon') {
      count(hasColon || !isScalarToken(before) || open.at(-1) === '[');
      hasColon = true;
    } else if (token.type === 'dash') {
      count(i > 0 || line.inBrackets);
    } else if (token.type === 'comma') {
      count(i > 0 && !endsValue(before));
      hasColon = false;
    } else if (token.type === 'opener') {
      count(before?.type === 'opener' && (before.text === '{' || token.text === '['));
      count(i === 0 && !line.inBrackets && token.text === '[' && PARENT_KEYS.has(after?.text ?? ''));
      open.push(token.text);
      hasColon = false;
    } else if (token.type === 'closer') {
      const opener = open.pop();
      count(opener === undefined ? !line.inBrackets || surplus.includes(token.text) : CLOSERS[opener] !== token.text);
    }
  });
  const last = tokens.at(-1);
  count(line.comment !== undefined && last?.end === line.comment.start);
  count(
    (line.inBrackets || open.length > 0) && next?.inBrackets === true && endsValue(last) && startsValue(next.tokens[0]),
  );
  count(last?.type === 'colon' && keyOf(line) === undefined);
  return flaws + (goesOn ? 0 : open.length);
}
