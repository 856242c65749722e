import { doubleQuoted } from '../quoting';
import { canBePlain } from '../scalars';
import type { ScalarStyle } from '../tree';
import { Ambiguous, isMap, type Primitive, type Value, type ValueMap } from '../value';
import type { Layout } from './habits';
import type { Style } from './style';

/** Prints text in the wanted style where that is safe, and otherwise in double quotes. */
export function printText(text: string, wanted: ScalarStyle = 'plain'): string {
  if (wanted === 'single' && !/[\p{Cc}\u2028\u2029]/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
  return wanted === 'plain' && canBePlain(text) ? text : doubleQuoted(text);
}

/** `key` is undefined for a key itself. Without a habit for the key, text with spaces is quoted. */
function printString(text: string, style: Style, key?: string): string {
  const quote = style.json || text.includes("'") ? 'double' : style.quote;
  const habit =
    style.quoting.get(key ?? '') ?? (text.includes(' ') ? quote : key === undefined ? 'plain' : style.wordQuoting);
  if (style.json || !canBePlain(text)) return printText(text, quote);
  return printText(text, habit === 'single' && text.includes("'") ? 'double' : habit);
}

function printScalar(value: Primitive | Ambiguous, style: Style, key?: string): string {
  if (value instanceof Ambiguous) return value.written;
  if (typeof value === 'string') return printString(value, style, key);
  if (typeof value !== 'number') return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '.nan' : `${value < 0 ? '-' : ''}.inf`;
  // YAML 1.1 takes an exponent for a number only after a dot.
  return String(value).replace(/^(-?\d)e/, '$1.0e');
}

/** Where a value goes. `gap` is the line break and indentation before it, if it may take several lines. */
interface Setting {
  readonly key?: string;
  readonly gap?: string;
  readonly layout?: Layout;
}

export function printFlowEntry(key: string, value: Value, style: Style, gap?: string): string {
  return `${printString(key, style)}: ${printFlow(value, style, { key, gap })}`;
}

export function printFlow(value: Value, style: Style, { key, gap, layout }: Setting = {}): string {
  if (!Array.isArray(value) && !isMap(value)) return printScalar(value, style, key);
  const usual = layout ?? style.layouts.get(key ?? '') ?? (style.json && isMap(value) ? 'spread' : 'flow');
  const inner = gap && usual === 'spread' ? gap + style.spreadIndent : undefined;
  const members = Array.isArray(value)
    ? value.map((item) => printFlow(item, style, { key: isMap(item) ? undefined : key, gap: inner }))
    : Object.entries(value).map(([name, member]) => printFlowEntry(name, member, style, inner));
  const [open, close, padding] = Array.isArray(value) ? ['[', ']', style.padding.list] : ['{', '}', style.padding.map];
  if (members.length === 0) return open + close;
  return inner
    ? open + inner + members.join(`,${inner}`) + gap + close
    : open + padding + members.join(', ') + padding + close;
}

export function indented(lines: readonly string[], by: number): string[] {
  return lines.map((line) => ' '.repeat(by) + line);
}

/** The lines under a key, indented from it; undefined for a value that stays on the key's line. */
export function printUnderKey(value: Value, style: Style, key = ''): string[] | undefined {
  const layout = key ? style.layouts.get(key) : undefined;
  const forScalars = { ...style, dashWidth: style.scalarDashWidth ?? style.dashWidth };
  if (Array.isArray(value) && (value.some(isMap) || (layout === 'block' && value.length > 0)))
    return indented(
      value.flatMap((item) => printItem(item, isMap(item) ? style : forScalars, { key })),
      style.toDash,
    );
  const isBlockMap = isMap(value) && Object.keys(value).length > 0 && (layout ?? 'block') === 'block';
  return isBlockMap ? indented(printBlock(value, style), style.toKey) : undefined;
}

export function printEntry(key: string, value: Value, style: Style): string[] {
  const under = printUnderKey(value, style, key);
  return under ? [`${printString(key, style)}:`, ...under] : [printFlowEntry(key, value, style)];
}

export function printBlock(map: ValueMap, style: Style): string[] {
  return Object.entries(map).flatMap(([key, inner]) => printEntry(key, inner, style));
}

export function printItem(value: Value, style: Style, { key, layout = 'block' }: Setting = {}): string[] {
  const isBlockMap = layout === 'block' && isMap(value) && Object.keys(value).length > 0;
  const [first, ...rest] = isBlockMap ? printBlock(value, style) : [printFlow(value, style, { key })];
  return ['-'.padEnd(style.dashWidth) + first, ...indented(rest, style.dashWidth)];
}
