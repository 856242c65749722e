import { lineEnd } from './lines';
import type { YamlNode } from './node';
import { COMBINING } from './scalars';
import { type Span, shifted } from './spans';

const DOUBLE_QUOTED_PIECE = /\\(?:x\w{2}|u\w{4}|U\w{8}|.)|./gsu;
const BLANK_ESCAPE = /^\\[\sntrvf_LP]$/;

/**
 * Where a part of a scalar's value stands in the text. Folding changes only white space, so the two are
 * lined up by their visible characters. `part` must begin and end with one.
 */
export function spanInScalar(text: string, scalar: YamlNode, part: Span): Span {
  const value = scalar.name;
  if (value === undefined || part.start >= part.end) return scalar;
  const inner = scalar.start + (scalar.style === 'plain' ? 0 : 1);
  const isVerbatim =
    scalar.style !== 'block' &&
    scalar.end - scalar.start === value.length + 2 * (inner - scalar.start) &&
    text.startsWith(value, inner);
  if (isVerbatim) return shifted({ start: part.start, end: part.end }, inner);
  const visible = visibleCharacters(text, scalar);
  const first = visible[countVisible(value.slice(0, part.start))];
  const last = visible[countVisible(value.slice(0, part.end)) - 1];
  return first && last && first.start < last.end ? { start: first.start, end: last.end } : scalar;
}

function countVisible(value: string): number {
  return [...value].filter((character) => !/\s/.test(character) && !COMBINING.test(character)).length;
}

function visibleCharacters(text: string, { start, end, style }: YamlNode): Span[] {
  const quote = style === 'single' || style === 'double' ? 1 : 0;
  const from = style === 'block' ? lineEnd(text, start) : start + quote;
  const pieces = style === 'double' ? DOUBLE_QUOTED_PIECE : style === 'single' ? /''|./gsu : /./gsu;
  const spans: { start: number; end: number }[] = [];
  for (const { 0: piece, index } of text.slice(from, end - quote).matchAll(pieces)) {
    if (BLANK_ESCAPE.test(piece)) continue;
    const code = /^\\[xuU]/.test(piece) ? Number.parseInt(piece.slice(2), 16) : Number.NaN;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : piece;
    const previous = spans.at(-1);
    const extendsPrevious = COMBINING.test(character) || (code >= 0xdc00 && code <= 0xdfff);
    if (extendsPrevious && previous) previous.end = from + index + piece.length;
    else if (!/\s/.test(character)) spans.push({ start: from + index, end: from + index + piece.length });
  }
  return spans;
}
