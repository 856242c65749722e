// Word processors and input methods type spaces that look like YAML's own and are text to it.
import { YamlNode } from './node';
import type { Span } from './text';
import type { Tree } from './tree';

const ODD = '\\u00A0\\u2000-\\u200A\\u202F\\u3000';
const ANY_ODD = new RegExp(`[${ODD}]`);
const LINE_OPENING = new RegExp(`^[ ${ODD}-]*(?:[\\w.-]+:[ ${ODD}]*)?`, 'gm');

/** Special spaces in a line's indentation or after its key, outside quoted and block scalars. */
export function oddSpaces(source: string, tree: Tree): Span[] {
  if (!ANY_ODD.test(source)) return [];
  const texts = [...new YamlNode(tree, 0).descendants()].filter(
    ({ style }) => style !== undefined && style !== 'plain',
  );
  let next = 0;
  return [...source.matchAll(LINE_OPENING)].flatMap(({ 0: opening, index }) => {
    while (next < texts.length && texts[next].end < index) next++;
    const isText = next < texts.length && texts[next].start < index;
    // After `key: `, a special space is the first character of the value.
    const first = opening.replace(/: .*/, '').search(ANY_ODD);
    return first < 0 || isText ? [] : [{ start: index + first, end: index + opening.length }];
  });
}
