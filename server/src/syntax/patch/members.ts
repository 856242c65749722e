// Text edits that add, remove and reorder the members of one collection, in its own style.

import type { YamlDocument } from '../document';
import { applyEdits, type Edit, insertion, replacement } from '../edits';
import { dashWidthAt } from '../indentation';
import { beginsLine, lineBreakAt, lineEnd, lineStart, nextLineStart, skipTrivia } from '../lines';
import type { Location } from '../locate';
import type { YamlNode } from '../node';
import { type Span, shifted } from '../spans';
import type { Value } from '../value';
import { layoutOf } from './habits';
import { indented, printEntry, printFlow, printFlowEntry, printItem } from './print';
import { blockColumn, styleOf } from './style';

/** A comment that silences findings. On a line of its own it applies to the entry below, whichever that is. */
const IGNORE = /^[ \t]*#[ \t]*pattern-yaml:[ \t]*ignore(?![\w-])/;

/** Inserts whole lines below the line of `offset`, even if the file has no final line break. */
export function linesAfter(text: string, offset: number, lines: readonly string[]): Edit {
  const lineBreak = lineBreakAt(text, offset);
  return insertion(lineEnd(text, offset), lines.map((line) => lineBreak + line).join(''));
}

/** The span of an entry or item, including its dash and anchor. */
export function memberSpan(text: string, collection: YamlNode, index: number): Span {
  const { start, end } = collection.memberAt(index);
  if (collection.kind === 'map' && !collection.isFlow) return { start, end };
  if (index === 0)
    return {
      start: collection.isFlow ? Math.min(start, skipTrivia(text, collection.start + 1)) : collection.start,
      end,
    };
  const next = skipTrivia(text, collection.memberAt(index - 1).end);
  return { start: collection.isFlow ? skipTrivia(text, next + 1) : next, end };
}

export function addEntry(document: YamlDocument, map: YamlNode, key: string, value: Value, before?: string): Edit[] {
  const { text } = document;
  const style = styleOf(document);
  const following = before === undefined ? -1 : map.indexOf(before);
  const next = following < 0 ? undefined : map.entryAt(following);
  if (map.isFlow) {
    const entry = (gap?: string): string[] => [printFlowEntry(key, value, style, gap)];
    return addInFlow(text, map, next ? following : map.size, entry);
  }
  const lines = indented(printEntry(key, value, style), blockColumn(text, map));
  if (!next || following === 0) return [linesAfter(text, map.end, lines)];
  // Insert straight after the entry above, so that comments stay with the key that they introduce.
  const above = map.entryAt(following - 1).end;
  const spaced = /\n[ \t]*\r?\n/.test(text.slice(above, next.start));
  return [linesAfter(text, above, spaced ? ['', ...lines] : lines)];
}

/** The items are written like the one that they follow. */
export function addItems(
  document: YamlDocument,
  { node: list, key }: Location,
  values: readonly Value[],
  at = list.size,
): Edit[] {
  const { text } = document;
  const style = styleOf(document);
  const model = list.size > 0 ? list.at(Math.max(0, at - 1)) : undefined;
  const setting = { key: key?.name, layout: model?.size ? layoutOf(text, model) : undefined };
  if (list.isFlow)
    return addInFlow(text, list, at, (gap) => values.map((value) => printFlow(value, style, { ...setting, gap })));
  const near = memberSpan(text, list, Math.max(0, at - 1));
  const dashes = blockColumn(text, list);
  const dashWidth = dashWidthAt(text, near.start) ?? style.dashWidth;
  const pair = Math.min(Math.max(1, at), list.size - 1);
  const isSpaced =
    pair > 0 && /\n[ \t]*\r?\n/.test(text.slice(list.at(pair - 1).end, memberSpan(text, list, pair).start));
  const items = values.map((value) => indented(printItem(value, { ...style, dashWidth }, setting), dashes));
  if (at > 0)
    return [
      linesAfter(
        text,
        endOfComments(text, near.end, dashes),
        items.flatMap((lines) => (isSpaced ? ['', ...lines] : lines)),
      ),
    ];
  const lines = items.flatMap((own) => (isSpaced ? [...own, ''] : own));
  return [insertion(lineStart(text, near.start), lines.map((line) => line + lineBreakAt(text, near.start)).join(''))];
}

/** Comment lines that are indented past an item's dash are still part of that item, unless they are addressed to us. */
function endOfComments(text: string, offset: number, dashColumn: number): number {
  let end = lineEnd(text, offset);
  for (let line = nextLineStart(text, end); line < text.length; line = nextLineStart(text, line)) {
    const written = text.slice(line, lineEnd(text, line));
    if ((/^ *(?=#)/.exec(written)?.[0].length ?? 0) <= dashColumn || /pattern-yaml:/.test(written)) break;
    end = lineEnd(text, line);
  }
  return end;
}

/** What separates flow members, going by the one at `offset`. */
function flowGap(text: string, offset: number): string {
  return beginsLine(text, offset) ? lineBreakAt(text, offset) + text.slice(lineStart(text, offset), offset) : ' ';
}

/** `print` is given the gap if the members have lines of their own. */
function addInFlow(text: string, collection: YamlNode, at: number, print: (gap?: string) => string[]): Edit[] {
  if (collection.size === 0) return [insertion(collection.start + 1, print().join(', '))];
  const last = memberSpan(text, collection, Math.max(0, at - 1));
  const gap = flowGap(text, last.start);
  const member = print(gap === ' ' ? undefined : gap).join(`,${gap}`);
  if (at === 0) return [insertion(last.start, `${member},${gap}`)];
  const end = gap === ' ' ? last.end : lineEnd(text, last.end);
  const rest = /^[ \t]*(,)?[ \t]+#/.exec(text.slice(last.end, end));
  if (!rest) return [insertion(last.end, `,${gap}${member}`)];
  // A comment stays on the line of the member that it describes.
  return rest[1] ? [insertion(end, `${gap}${member},`)] : [insertion(last.end, ','), insertion(end, gap + member)];
}

/** The lines between `from` and a member that silence its findings, in text order. */
function ignoresAbove(text: string, from: number, member: number): number[] {
  const lines: number[] = [];
  const own = lineStart(text, member);
  for (let line = lineStart(text, from); line < own; line = nextLineStart(text, line))
    if (line >= from && IGNORE.test(text.slice(line, lineEnd(text, line)))) lines.push(line);
  return lines;
}

/** `takesComment` is asked about the comment that ends the line of a member which has that line to itself. */
function removeInFlow(
  text: string,
  collection: YamlNode,
  gone: ReadonlySet<number>,
  takesComment: (comment: string) => boolean,
): Edit[] {
  let lastKept = collection.size - 1;
  while (gone.has(lastKept)) lastKept--;
  const commaAfter = (offset: number): number | undefined => {
    const next = skipTrivia(text, offset);
    return text[next] === ',' ? next : undefined;
  };
  const edits = [...gone].map((index) => {
    const { start, end } = memberSpan(text, collection, index);
    const stop = (commaAfter(end) ?? end - 1) + 1;
    const rest = text.slice(stop, lineEnd(text, stop)).trim();
    if (beginsLine(text, start) && (rest === '' || (rest[0] === '#' && takesComment(rest))))
      return deleteLines(text, { start, end: stop });
    if (index < lastKept)
      return replacement({ start, end: stop + (text[stop] === ' ' && text[stop + 1] !== '#' ? 1 : 0) }, '');
    return replacement({ start: start - (text[start - 1] === ' ' && !beginsLine(text, start) ? 1 : 0), end: stop }, '');
  });
  const comma =
    lastKept >= 0 && lastKept < collection.size - 1 ? commaAfter(collection.memberAt(lastKept).end) : undefined;
  return comma === undefined ? edits : [...edits, replacement({ start: comma, end: comma + 1 }, '')];
}

/** `opening` is where the collection's value begins, after its key's colon and any anchor. */
export function removeMembers(
  text: string,
  collection: YamlNode,
  indexes: readonly number[],
  opening: number,
  withComment = false,
): Edit[] {
  const gone = new Set(indexes.toSorted((a, b) => a - b));
  const takesComment = (comment: string): boolean => withComment || collection.kind === 'list' || IGNORE.test(comment);
  const spans = [...gone].map((index) => {
    const span = memberSpan(text, collection, index);
    const from = index > 0 ? collection.memberAt(index - 1).end : opening;
    return { index, ...span, ignores: beginsLine(text, span.start) ? ignoresAbove(text, from, span.start) : [] };
  });
  const deleteLine = (start: number): Edit => deleteLines(text, { start, end: start });
  if (collection.isFlow)
    return [
      ...spans.flatMap(({ ignores }) => ignores.map(deleteLine)),
      ...removeInFlow(text, collection, gone, takesComment),
    ];
  const emptied = gone.size === collection.size;
  const empty = collection.kind === 'map' ? '{}' : '[]';
  let firstKept = 0;
  while (gone.has(firstKept)) firstKept++;
  const place = (index: number): Place =>
    index === collection.size - 1 ? 'last' : index < firstKept ? 'leading' : 'between';
  const edits = spans.flatMap((span) => {
    if (!beginsLine(text, span.start)) {
      // The member shares its line with a dash, so the next member or comment moves up into its place.
      const gap = /^\s*/.exec(text.slice(span.end, collection.end))?.[0].length ?? 0;
      return emptied ? replacement(span, empty) : replacement({ start: span.start, end: span.end + gap }, '');
    }
    const rest = text.slice(span.end, lineEnd(text, span.end));
    const comment = takesComment(rest) ? null : /^[ \t]+#/.exec(rest);
    if (comment)
      return [
        ...span.ignores.map(deleteLine),
        replacement({ start: span.start, end: span.end + comment[0].length - 1 }, ''),
      ];
    // The ignore comments right above count as the member's first lines, so that the blank line over them is seen.
    const apart = [...span.ignores];
    let start = lineStart(text, span.start);
    for (const line of span.ignores.toReversed()) if (nextLineStart(text, line) === start) start = apart.pop() ?? start;
    const lines =
      collection.kind === 'list'
        ? withBlankLine(
            text,
            { start, end: endOfComments(text, span.end, blockColumn(text, collection)) },
            place(span.index),
          )
        : { start, end: span.end };
    return [...apart.map(deleteLine), deleteLines(text, lines)];
  });
  return emptied && beginsLine(text, spans[0].start) ? [insertion(opening, ` ${empty}`), ...edits] : edits;
}

type Place = 'leading' | 'between' | 'last';

/** An item takes along the blank line that sets it apart, so that none is doubled or left at an end of the list. */
function withBlankLine(text: string, { start, end }: Span, place: Place): Span {
  const own = lineStart(text, start);
  const above = own > 0 ? lineStart(text, own - (text.endsWith('\r\n', own) ? 2 : 1)) : own;
  const below = nextLineStart(text, end);
  const isBlank = (line: number): boolean => line < text.length && text.slice(line, lineEnd(text, line)).trim() === '';
  if (place === 'leading') return { start, end: isBlank(below) ? below : end };
  return { start: isBlank(above) && (place === 'last' || isBlank(below)) ? above : start, end };
}

/** Deletes the line break before the lines, not after, so that a file without a final one stays so. */
function deleteLines(text: string, span: Span): Edit {
  const start = lineStart(text, span.start);
  if (!/[\r\n]/.test(text[start - 1] ?? '')) return replacement({ start, end: nextLineStart(text, span.end) }, '');
  return replacement({ start: start - (text.endsWith('\r\n', start) ? 2 : 1), end: lineEnd(text, span.end) }, '');
}

/** `within` are edits to the item's own text. */
export function moveItemFirst(text: string, list: YamlNode, index: number, within: readonly Edit[]): Edit[] {
  const edited = ({ start, end }: Span): string =>
    applyEdits(
      text.slice(start, end),
      within.map((edit) => shifted(edit, -start)),
    );
  const first = memberSpan(text, list, 0);
  const item = memberSpan(text, list, index);
  if (list.isFlow) {
    const moved = `${edited(item)},${flowGap(text, first.start)}`;
    return [insertion(first.start, moved), ...removeInFlow(text, list, new Set([index]), () => false)];
  }
  // The comments and blank lines above the item go with it.
  const lines = {
    start: skipBlankLines(text, nextLineStart(text, list.at(index - 1).end)),
    end: lineEnd(text, item.end),
  };
  const above = lineEnd(text, list.at(index - 1).end);
  const moved = edited(lines) + text.slice(above, lines.start);
  return [insertion(lineStart(text, first.start), moved), replacement({ start: above, end: lines.end }, '')];
}

function skipBlankLines(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && text.slice(at, lineEnd(text, at)).trim() === '') at = nextLineStart(text, at);
  return at;
}
