import { doubleQuoted } from '../quoting';
import { readAs11 } from '../scalars';
import type { ScalarStyle } from '../tree';
import { Ambiguous, isMap, type Primitive, type Value } from '../value';
import type { Style } from './style';

const UNSAFE_WHEN_PLAIN = /^[\s\-?:#&*!|>'"%@`<=]|[,[\]{}?\p{Cc}\u2028\u2029\uFEFF]|:\s|\s#|[\s:]$/u;
const NUMBER_IN_12 = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|0o[0-7]+)$/;

/** Whether YAML 1.1 and 1.2 both read the text unchanged without quotes, in block and in flow style. */
export function canBePlain(text: string): boolean {
  return !UNSAFE_WHEN_PLAIN.test(text) && !NUMBER_IN_12.test(text) && readAs11(text) === text;
}

/** Prints text in the wanted style where that is safe, and otherwise in double quotes. */
export function printText(text: string, wanted: ScalarStyle = 'plain'): string {
  if (wanted === 'single' && !/[\p{Cc}\u2028\u2029]/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
  return wanted === 'plain' && canBePlain(text) ? text : doubleQuoted(text);
}

function printScalar(value: Primitive | Ambiguous, style: Style): string {
  if (value instanceof Ambiguous) return value.written;
  if (typeof value === 'string') return printText(value, style.json || value.includes(' ') ? 'double' : 'plain');
  if (typeof value !== 'number') return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '.nan' : `${value < 0 ? '-' : ''}.inf`;
  // YAML 1.1 takes an exponent for a number only after a dot.
  return String(value).replace(/^(-?\d)e/, '$1.0e');
}

export function printFlowEntry(key: string, value: Value, style: Style): string {
  return `${printScalar(key, style)}: ${printFlow(value, style)}`;
}

export function printFlow(value: Value, style: Style): string {
  if (Array.isArray(value)) return `[${value.map((item) => printFlow(item, style)).join(', ')}]`;
  if (!isMap(value)) return printScalar(value, style);
  const entries = Object.entries(value).map(([key, inner]) => printFlowEntry(key, inner, style));
  return `{${entries.join(', ')}}`;
}

export function indented(lines: readonly string[], by: number): string[] {
  return lines.map((line) => ' '.repeat(by) + line);
}

/** The lines under a key, indented from it; undefined for a value that stays on the key's line. */
export function printUnderKey(value: Value, style: Style): string[] | undefined {
  if (Array.isArray(value) && value.some(isMap))
    return indented(
      value.flatMap((item) => printItem(item, style)),
      style.toDash,
    );
  return isMap(value) && Object.keys(value).length > 0 ? indented(printBlock(value, style), style.toKey) : undefined;
}

export function printEntry(key: string, value: Value, style: Style): string[] {
  const under = printUnderKey(value, style);
  return under ? [`${printScalar(key, style)}:`, ...under] : [printFlowEntry(key, value, style)];
}

export function printBlock(value: Value, style: Style): string[] {
  const entries = isMap(value) ? Object.entries(value) : [];
  return entries.length > 0
    ? entries.flatMap(([key, inner]) => printEntry(key, inner, style))
    : [printFlow(value, style)];
}

export function printItem(value: Value, style: Style, flow = false): string[] {
  const [first, ...rest] = flow ? [printFlow(value, style)] : printBlock(value, style);
  return ['-'.padEnd(style.dashWidth) + first, ...indented(rest, style.dashWidth)];
}
