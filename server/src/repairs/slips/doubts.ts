// Many wrong repairs leave good YAML. What gives them away is a key in a place that nothing checks, or an odd value.
import { parseCondition } from '../../model/condition';
import type { Line } from '../../model/lines';
import { PARENT_KEYS, schemaAt, takesProse } from '../../model/schema';
import { oddnessOfName, oddnessOfProse, signsInName, TOO_ODD } from '../../rules/fixes/oddness';
import type { YamlDocument } from '../../syntax/document';
import { type Member, membersIn, rootOf } from '../../syntax/locate';
import { contains, type Span, touches } from '../../syntax/spans';
import { child, isMap, valueAt } from '../../syntax/value';

/** What the lines held before the repair. */
export interface Written {
  readonly keys: ReadonlySet<string>;
  /** Each value with the sign before it. A repair is not blamed for an odd value that it leaves unchanged. */
  readonly values: ReadonlySet<string>;
  readonly hasSyntaxError: boolean;
}

export function writtenIn(lines: readonly Line[], hasSyntaxError: boolean): Written {
  const tokens = lines.flatMap((line) => (line.key || line.dash || line.inBrackets ? line.tokens : []));
  return {
    keys: new Set(tokens.filter((_, i) => tokens[i + 1]?.type === 'colon').map(({ text }) => text)),
    values: new Set(tokens.map(({ text }, i) => (tokens[i - 1]?.text.at(-1) ?? '') + text)),
    hasSyntaxError,
  };
}

function doubtAboutKey(
  { text, value }: YamlDocument,
  { path, key }: Member,
  written: Written,
  isMarked: boolean,
): number {
  if (!key) return 0;
  const name = key.name ?? '';
  const wasKey = written.keys.has(text.slice(key.start, key.end));
  const parent = schemaAt(path.slice(0, -1));
  if (parent?.properties && schemaAt(path)) return 0;
  if (!wasKey && name !== '<<' && oddnessOfName(name) > 0) return TOO_ODD;
  if (wasKey && !isMarked) return 0;
  // The author chooses the names of tools and state keys, so the schema would take a stray key for one.
  if (parent?.additionalProperties) {
    const isName = isMap(valueAt(value, path)) || name.includes('.');
    return isName ? 0 : PARENT_KEYS.has(name) || !written.hasSyntaxError ? TOO_ODD : 1;
  }
  if (name.startsWith('x-') || name === '<<') return 0;
  const isUnderOwnKey = !parent && path.some((step) => String(step).startsWith('x-'));
  if (isUnderOwnKey) return written.hasSyntaxError ? (PARENT_KEYS.has(name) ? 0.5 : 0) : TOO_ODD;
  return wasKey && !PARENT_KEYS.has(name) && written.hasSyntaxError ? 1 : TOO_ODD;
}

function doubtAboutValue({ text, value }: YamlDocument, { path, node }: Member, written: Written): number {
  const { name, style } = node;
  if (
    name === undefined ||
    node.isEmpty ||
    written.values.has(text.slice(0, node.start).trimEnd().slice(-1) + text.slice(node.start, node.end))
  )
    return 0;
  const key = String(path.at(-1));
  const map = path.slice(0, -1);
  const holdsKey = [...name.matchAll(style === 'block' ? /^([\w-]+):(?: |$)/gm : /([\w-]+)["']?:(?: |$)/g)].some(
    ([, word]) => PARENT_KEYS.has(word) && schemaAt([...map, word]) && child(valueAt(value, map), word) === undefined,
  );
  // A header that stands too far left has swallowed the keys below it, and moving it would not free them.
  if (style === 'block') return holdsKey ? TOO_ODD : 0;
  if (name.startsWith(`${key}:`)) return TOO_ODD;
  if (takesProse(key) || !schemaAt(path)) return oddnessOfProse(name) + (holdsKey ? 1 : 0);
  if (key !== 'when') return oddnessOfName(name);
  const condition = parseCondition(name);
  return condition.type === 'route' && signsInName(condition.route) > 0 ? TOO_ODD : 0;
}

/**
 * How odd the keys and values on the `edited` lines are after a repair. `marked` is the line that the repair blames.
 */
export function doubtAbout(after: YamlDocument, edited: readonly Span[], marked: Span, written: Written): number {
  const members = new Map(
    edited.flatMap((span) =>
      [...membersIn(rootOf(after), span)].map((member) => [member.path.join(), { member, span }] as const),
    ),
  );
  let doubt = 0;
  for (const { member } of members.values()) {
    const { key, node } = member;
    if (key && edited.some((span) => contains(span, key.start)))
      doubt = Math.max(doubt, doubtAboutKey(after, member, written, contains(marked, key.start)));
    if (edited.some((span) => touches(span, node))) doubt = Math.max(doubt, doubtAboutValue(after, member, written));
  }
  return doubt;
}
