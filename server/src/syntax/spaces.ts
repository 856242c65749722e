// Word processors and input methods type spaces that look like YAML's own and are text to it.
import { YamlNode } from './node';
import type { Span } from './spans';
import type { Tree } from './tree';

const ODD = '\\u00A0\\u2000-\\u200A\\u202F\\u3000';
const ANY_ODD = new RegExp(`[${ODD}]`);
const LINE_OPENING = new RegExp(`^[ ${ODD}-]*(?:[\\w.-]+:[ ${ODD}]*)?`, 'gm');
/** Matches broken entries that a special space turned into unquoted text: a dash or key first, or a blank line last. */
const ODD_ENTRY = new RegExp(`^\\s*(?:-\\s|[a-z_.-]+:[${ODD}])|\\n\\s*$`);

/** The values whose later lines are text. Unquoted text may be a broken entry, so it counts only in YAML that parses. */
function textsIn(source: string, tree: Tree, parses: boolean): Span[] {
  const nodes = [...new YamlNode(tree, 0).descendants()];
  const quoted = nodes.filter(({ style }) => style !== undefined && style !== 'plain');
  const plain = (parses ? nodes : [])
    .flatMap(({ entries }) => entries)
    .filter(({ value }) => value.style === 'plain' && !ODD_ENTRY.test(source.slice(value.start, value.end)))
    .map(({ key, value }) => ({ start: key.end, end: value.end }));
  return [...quoted, ...plain].sort((a, b) => a.start - b.start);
}

/** Special spaces in a line's indentation or after its key, outside text. */
export function oddSpaces(source: string, tree: Tree, parses: boolean): Span[] {
  if (!ANY_ODD.test(source)) return [];
  const texts = textsIn(source, tree, parses);
  let next = 0;
  return [...source.matchAll(LINE_OPENING)].flatMap(({ 0: opening, index }) => {
    while (next < texts.length && texts[next].end < index) next++;
    const isText = next < texts.length && texts[next].start < index;
    // After `key: `, a special space is the first character of the value.
    const first = opening.replace(/: .*/, '').search(ANY_ODD);
    return first < 0 || isText ? [] : [{ start: index + first, end: index + opening.length }];
  });
}
