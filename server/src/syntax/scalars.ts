import { Ambiguous, type Primitive } from './value';

// YAML 1.1 as Python reads it: unlike the specification, `y` and `n` are text and a float needs a dot.
const TRUE_11 = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE_11 = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(?:~|null|Null|NULL|)$/;
const DATE_11 =
  /^\d{4}-(?:\d\d-\d\d|\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)$/;
const NUMBERS_11: readonly (readonly [RegExp, (digits: string) => number])[] = [
  [/^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0|[1-9][\d_]*)$/, Number],
  [/^[-+]?0[0-7_]+$/, (digits) => Number.parseInt(digits, 8)],
  [/^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/, Number],
  [
    /^[-+]?(?:[1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/,
    (digits) => digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0),
  ],
  [/^[-+]?\.(?:inf|Inf|INF)$/, () => Number.POSITIVE_INFINITY],
  [/^\.(?:nan|NaN|NAN)$/, () => Number.NaN],
];

/** How YAML 1.1 reads a plain scalar; undefined for a date. */
export function readAs11(written: string): Primitive | undefined {
  if (TRUE_11.test(written)) return true;
  if (FALSE_11.test(written)) return false;
  if (NULL.test(written)) return null;
  if (!/^[-+.\d]/.test(written)) return written;
  if (DATE_11.test(written)) return undefined;
  const read = NUMBERS_11.find(([form]) => form.test(written))?.[1];
  if (!read) return written;
  const size = read(written.replace(/^[-+]|_/g, ''));
  return written[0] === '-' ? -size : size;
}

/** A whole number of any length, as YAML 1.1 reads it. Undefined for any other text. */
export function wholeNumber(written: string): bigint | undefined {
  const [, sign, digits] =
    /^["']?([-+]?)(0b[01]+|0x[\da-fA-F]+|0[0-7]+|[1-9]\d*(?::[0-5]?\d)*)["']?$/.exec(written.replaceAll('_', '')) ?? [];
  if (digits === undefined) return undefined;
  const size = digits
    .replace(/^0(?=\d)/, '0o')
    .split(':')
    .reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return sign === '-' ? -size : size;
}

export function readPlain(written: string, in12: Primitive): Primitive | Ambiguous {
  const in11 = readAs11(written);
  return in11 === in12 || Object.is(in11, in12) ? in12 : new Ambiguous(written, in11, in12);
}

/** How the runtime reads text under the tag `!!int`, `!!float` or `!!bool`. Undefined if it is no such value. */
export function readTagged(type: string, written: string): number | boolean | undefined {
  const text = written.toLowerCase();
  const in11 = readAs11(text);
  if (type === 'bool') return typeof in11 === 'boolean' ? in11 : undefined;
  if (type === 'int' && /^0o[0-7]+$/.test(text)) return Number(text);
  if (type === 'int') return typeof in11 === 'number' && !text.includes('.') ? in11 : undefined;
  const digits = text.replaceAll('_', '');
  if (/^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/.test(digits)) return Number(digits);
  return typeof in11 === 'number' && /[.:]/.test(text) ? in11 : undefined;
}

/** Combining marks, and the vowels and finals of decomposed Hangul. */
export const COMBINING = /[\p{M}\u1160-\u11FF]/u;
const COMBINED = new RegExp(`.?${COMBINING.source}+`, 'gsu');

/** Composes letters that some systems save decomposed. Plain NFC would also replace compatibility ideographs. */
export function toNfc(text: string): string {
  return COMBINING.test(text) ? text.replace(COMBINED, (cluster) => cluster.normalize()) : text;
}

const UNSAFE_WHEN_PLAIN = /^[\s\-?:#&*!|>'"%@`<=]|[,[\]{}?\p{Cc}\u2028\u2029\uFEFF]|:\s|\s#|[\s:]$/u;
const NUMBER_IN_12 = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|0o[0-7]+)$/;

/** Whether YAML 1.1 and 1.2 both read the text unchanged without quotes, in block and in flow style. */
export function canBePlain(text: string): boolean {
  return !UNSAFE_WHEN_PLAIN.test(text) && !NUMBER_IN_12.test(text) && readAs11(text) === text;
}
