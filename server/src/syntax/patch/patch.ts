import { parseDocument, type YamlDocument } from '../document';
import { applyEdits, type Edit, inTextOrder } from '../text';
import { isMap, sameValue, type Value } from '../value';
import { atSource, type Change, changed } from './change';
import { editsFor } from './plan';

/**
 * The edits that make the changes, one after another. The result is read back, and is undefined unless it
 * holds exactly the data asked for: no fix is better than a wrong one.
 */
export function patch(document: YamlDocument, changes: readonly Change[]): Edit[] | undefined {
  let current = document;
  let edits: Edit[] = [];
  for (const change of changes) {
    const step = editsFor(current, change);
    const next = readBack(current, step, change.atSource ? undefined : changed(current.value, change));
    if (!next) return undefined;
    edits = compose(edits, step, current.text);
    current = next;
  }
  return edits;
}

/**
 * For many changes that belong together, as in a rename: shared text is edited once, if all its uses change alike.
 * `mayFollow` names the top-level keys that only hold anchors, and may change along with their aliases.
 */
export function patchTogether(
  document: YamlDocument,
  changes: readonly Change[],
  mayFollow: (key: string) => boolean,
): Edit[] | undefined {
  const byStart = new Map(
    changes.flatMap((change) => editsFor(document, atSource(change))).map((edit) => [edit.start, edit]),
  );
  const edits = inTextOrder([...byStart.values()]);
  const checked = (root: Value | undefined): Value =>
    isMap(root) ? Object.fromEntries(Object.entries(root).filter(([key]) => !mayFollow(key))) : null;
  const result = readBack(document, edits, undefined);
  return result && sameValue(checked(result.value), checked(changes.reduce(changed, document.value)))
    ? edits
    : patch(document, changes);
}

function readBack(document: YamlDocument, edits: readonly Edit[], wanted: Value | undefined): YamlDocument | undefined {
  const next = parseDocument(applyEdits(document.text, edits), document);
  const sound = !next.passedLimit && next.faults.length <= document.faults.length;
  return sound && (wanted === undefined || sameValue(next.value, wanted)) ? next : undefined;
}

/** One set of edits to the original that does what `first` and then `second` do. `between` is the text after `first`. */
export function compose(first: readonly Edit[], second: readonly Edit[], between: string): Edit[] {
  let growth = 0;
  const made = inTextOrder(first).map(({ start, end, text }) => {
    const grows = text.length - (end - start);
    growth += grows;
    return { start: start + growth - grows, end: end + growth, grows, next: undefined };
  });
  const all = [...made, ...second.map((next) => ({ start: next.start, end: next.end, grows: 0, next }))].sort(
    (a, b) => a.start - b.start,
  );

  const composed: Edit[] = [];
  growth = 0;
  for (let i = 0; i < all.length; ) {
    const { start } = all[i];
    const originalStart = start - growth;
    const inner: Edit[] = [];
    let end = start;
    for (; i < all.length && all[i].start <= end; i++) {
      const { next, grows } = all[i];
      end = Math.max(end, all[i].end);
      growth += grows;
      if (next) inner.push({ start: next.start - start, end: next.end - start, text: next.text });
    }
    composed.push({ start: originalStart, end: end - growth, text: applyEdits(between.slice(start, end), inner) });
  }
  return composed;
}
