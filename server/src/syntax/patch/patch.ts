import { parseDocument, type YamlDocument } from '../document';
import { applyEdits, type Edit, inTextOrder, replacement } from '../edits';
import { hitAt, locate } from '../locate';
import { child, isMap, sameValue, type Value } from '../value';
import { type Change, changed, targetsOf } from './change';
import { DataClaims, TextClaims } from './claims';
import { editsFor } from './plan';

/** Edits that have been read back, and the document that they lead to. */
export interface Patch {
  readonly edits: Edit[];
  readonly result: YamlDocument;
}

/** Whether a top-level key is outside the language. Anchors under such a key may change along with their aliases. */
export type IsExtraKey = (key: string) => boolean;

/**
 * Makes the changes, in their order. Undefined unless the result holds exactly the data asked for: no fix is better
 * than a wrong one. Shared text is edited at its source if all its uses change alike, and otherwise use by use.
 */
export function patch(document: YamlDocument, changes: readonly Change[], isExtraKey: IsExtraKey): Patch | undefined {
  const inPlace = (): Change[] => changes.map((change) => ({ ...change, atSource: false }));
  const isShared = changes.some(({ atSource }) => atSource);
  return (isShared ? inPasses(document, changes, isExtraKey) : undefined) ?? inPasses(document, inPlace(), () => false);
}

/** Applies edits that should change only how the data is written. Undefined if they change the data too. */
export function restyle(document: YamlDocument, edits: Edit[]): Patch | undefined {
  const result = readBack(document, edits);
  return result && sameValue(result.value, document.value) ? { edits, result } : undefined;
}

/** Makes independent changes together and parses once per pass, so thousands of changes cost little more than one. */
function inPasses(original: YamlDocument, changes: readonly Change[], isExtraKey: IsExtraKey): Patch | undefined {
  let done: Patch = { edits: [], result: original };
  for (let left = changes; left.length > 0; ) {
    const document = done.result;
    const { now, later, edits: planned } = nextPass(document, left);
    const edits = [...planned, ...keepingLastText(document, planned)];
    const result = readBack(document, edits);
    const mayFollow = (key: string): boolean => isExtraKey(key) && mentionsAnchor(document, key);
    if (!result || !sameData(result.value, changed(document.value, now), mayFollow)) return undefined;
    done = { edits: chainEdits(done.edits, edits, document.text), result };
    left = later;
  }
  return done;
}

/** Splits off, as `now`, the changes that depend on no earlier one in the data or in the text. */
function nextPass(
  document: YamlDocument,
  changes: readonly Change[],
): { now: Change[]; later: Change[]; edits: Edit[] } {
  const [now, later]: Change[][] = [[], []];
  const data = new DataClaims();
  const text = new TextClaims(document.text);
  const planned = new Map<string, Edit[]>();
  const plan = (change: Change): boolean => {
    const edits = editsFor(document, change);
    const identity = JSON.stringify(edits);
    // The uses of one anchor all lead to the same edits.
    if (!(change.atSource && planned.has(identity)) && !text.tryToTake(edits)) return false;
    planned.set(identity, edits);
    return true;
  };
  for (const change of changes) {
    // How a member is removed depends on which others stay, so a map loses members to one change at a time.
    const targets = change.op === 'remove' ? [...targetsOf(change), [...change.path, -1]] : targetsOf(change);
    (targets.every((target) => data.isFree(target)) && plan(change) ? now : later).push(change);
    for (const target of targets) data.take(target);
  }
  return { now, later, edits: [...planned.values()].flat() };
}

/** Block text that ends a file has no final line break. When lines are added below, a `-` in its header keeps it so. */
function keepingLastText(document: YamlDocument, edits: readonly Edit[]): Edit[] {
  const { text } = document;
  const last = edits.some(({ start }) => start === text.length) ? hitAt(document, text.length)?.node : undefined;
  if (last?.style !== 'block' || last.name?.endsWith('\n')) return [];
  const [header] = /^[|>][-+\d]*/.exec(text.slice(last.start, last.start + 3)) ?? [''];
  return [replacement({ start: last.start, end: last.start + header.length }, `${header.replace(/[-+]/, '')}-`)];
}

function readBack(document: YamlDocument, edits: readonly Edit[]): YamlDocument | undefined {
  const next = parseDocument(applyEdits(document.text, edits), document);
  return !next.passedLimit && next.faults.length <= document.faults.length ? next : undefined;
}

function mentionsAnchor(document: YamlDocument, key: string): boolean {
  const { key: written, node, found } = locate(document, [key]);
  return found && /[&*]/.test(document.text.slice(written?.end, node.end));
}

function sameData(found: Value, wanted: Value, mayFollow: (key: string) => boolean): boolean {
  if (!isMap(found) || !isMap(wanted)) return sameValue(found, wanted);
  return Object.keys({ ...found, ...wanted }).every(
    (key) => sameValue(child(found, key), child(wanted, key)) || mayFollow(key),
  );
}

/** One set of edits to the original that does what `first` and then `second` do. `between` is the text after `first`. */
export function chainEdits(first: readonly Edit[], second: readonly Edit[], between: string): Edit[] {
  let growth = 0;
  const made = inTextOrder(first).map(({ start, end, text }) => {
    const grows = text.length - (end - start);
    growth += grows;
    return { start: start + growth - grows, end: end + growth, grows, next: undefined };
  });
  const all = [...made, ...second.map((next) => ({ start: next.start, end: next.end, grows: 0, next }))].sort(
    (a, b) => a.start - b.start,
  );

  const chained: Edit[] = [];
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
    chained.push({ start: originalStart, end: end - growth, text: applyEdits(between.slice(start, end), inner) });
  }
  return chained;
}
