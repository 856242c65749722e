// Text edits that replace one written value.
import type { YamlDocument } from '../document';
import { type Edit, insertion, replacement } from '../edits';
import { column, lineBreakAt, nextLineStart, skipTrivia } from '../lines';
import type { Location } from '../locate';
import type { YamlNode } from '../node';
import { spanInScalar } from '../scalar-span';
import { canBePlain } from '../scalars';
import type { Span } from '../spans';
import type { Value } from '../value';
import { linesAfter } from './members';
import { indented, printEntry, printFlow, printFlowEntry, printText, printUnderKey } from './print';
import { blockColumn, styleOf } from './style';

/** The offset just after the colon or dash that introduces a value. */
function afterIndicator(text: string, { node, key, parent }: Location): number {
  if (key) return skipTrivia(text, key.end) + 1;
  if (!parent) return node.start;
  const index = parent.memberBefore(node.start);
  return (index > 0 ? skipTrivia(text, parent.at(index - 1).end) : parent.start) + 1;
}

/** The offset just after a value's colon or dash, and after its anchor if it has one. */
export function openingOf(text: string, location: Location): number {
  const at = afterIndicator(text, location);
  const { anchor } = location.node.tree;
  return anchor === undefined ? at : text.indexOf(`&${anchor}`, at) + anchor.length + 1;
}

export function replaceValue(document: YamlDocument, location: Location, value: Value): Edit[] {
  const { text } = document;
  const { node, key, parent } = location;
  const style = styleOf(document);
  if (typeof value === 'string' && node.kind === 'scalar' && !node.isEmpty)
    return [respell(document, node, value, parent)];

  const isBlock = node.size > 0 && !node.isFlow;
  const lacksColon = key && node.isEmpty && text[skipTrivia(text, key.end)] !== ':';
  const fromOpening = { start: openingOf(text, location), end: node.end };
  const under =
    key && parent && !parent.isFlow && !node.isFlow && !lacksColon ? printUnderKey(value, style, key.name) : undefined;
  if (under && parent) {
    const lines = linesAfter(text, node.end, indented(under, blockColumn(text, parent)));
    return node.isEmpty ? [lines] : [replacement(fromOpening, ''), lines];
  }
  const printed = printFlow(value, style, { key: key?.name });
  if (node.isEmpty) return [insertion(node.end, `${lacksColon ? ':' : ''} ${printed}`)];
  // A tag describes the old value, so it is replaced too.
  const isTagged = node.tree.anchor === undefined && /^ +!/.test(text.slice(fromOpening.start, node.start));
  return isBlock || isTagged ? [replacement(fromOpening, ` ${printed}`)] : [replacement(node, printed)];
}

/** Gives a scalar another text, keeping its quotes and, if it is folded, its lines. */
export function respell(document: YamlDocument, scalar: YamlNode, value: string, parent?: YamlNode): Edit {
  const { text } = document;
  const old = scalar.name ?? '';
  const isFolded = /[\r\n\\]/.test(text.slice(scalar.start, scalar.end));
  const inPlace = isFolded ? respellWords(text, scalar, old, value) : undefined;
  if (inPlace) return inPlace;
  const { json } = styleOf(document);
  // Drop quotes that only the old text needed, unless they look like the author's habit.
  const quotedByNeed =
    scalar.style === 'double' && !canBePlain(old) && !/[=<>]/.test(value) && !(parent && quotesNames(parent));
  return replacement(scalar, printText(value, json ? 'double' : quotedByNeed ? 'plain' : scalar.style));
}

export function quoteScalar(span: Span, written: string): Edit {
  return replacement(span, printText(written, 'double'));
}

function quotesNames(collection: YamlNode): boolean {
  return Array.from({ length: Math.min(collection.size, 8) }, (_, i) => collection.at(i)).some(
    ({ style, name = '' }) => style === 'double' && canBePlain(name) && !name.includes(' '),
  );
}

/** Replaces only the words that differ, if they need no escaping in any style. */
function respellWords(text: string, scalar: YamlNode, old: string, value: string): Edit | undefined {
  let start = 0;
  while (start < old.length && old[start] === value[start]) start++;
  while (start > 0 && /\S/.test(old[start - 1])) start--;
  let kept = 0;
  while (kept < Math.min(old.length, value.length) - start && old.at(-1 - kept) === value.at(-1 - kept)) kept++;
  while (kept > 0 && /\S/.test(old[old.length - kept])) kept--;
  const words = value.slice(start, value.length - kept);
  const safe = scalar.style === 'block' ? /^\S(?:.*\S)?$/ : /^[\p{L}\p{M}\p{N}_.=<>-]+$/u;
  const span = spanInScalar(text, scalar, { start, end: old.length - kept });
  return safe.test(words) && span !== scalar ? replacement(span, words) : undefined;
}

/**
 * Gives a shared map one key of its own, by making the alias or the anchored map the source of a merge.
 * Only inserts text, and the other places keep their value.
 */
export function overrideByMerge(document: YamlDocument, location: Location, key: string, value: Value): Edit[] {
  const { text } = document;
  const { node, parent } = location;
  const style = styleOf(document);
  const indicator = afterIndicator(text, location);
  const start = skipTrivia(text, indicator);
  if (!parent || parent.isFlow || node.isFlow || (node.kind === 'alias' && !location.key)) {
    return [insertion(start, '{<<: '), insertion(node.end, `, ${printFlowEntry(key, value, style)}}`)];
  }
  const startsOwnLine = /[\r\n]/.test(text.slice(indicator, start));
  const movesDown = location.key !== undefined && !startsOwnLine;
  const keys = movesDown ? blockColumn(text, parent) + style.toKey : column(text, start);
  const edits = [
    movesDown ? insertion(indicator, `${lineBreakAt(text, start)}${' '.repeat(keys)}<<:`) : insertion(start, '<<: '),
  ];
  if (node.kind === 'map') {
    const deeper = ' '.repeat(Math.max(0, keys + style.toKey - blockColumn(text, node)));
    for (let line = nextLineStart(text, start); line < node.end; line = nextLineStart(text, line)) {
      if (!/[\r\n]/.test(text[line])) edits.push(insertion(line, deeper));
    }
  }
  return [...edits, linesAfter(text, node.end, indented(printEntry(key, value, style), keys))];
}
