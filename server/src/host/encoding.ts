import { BOM } from '../syntax/text';

export interface Encoding {
  readonly name: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly bom: boolean;
}

export interface Decoded {
  /** Without a BOM. If there is a `fault`, it is good only for telling whether the file is a pattern. */
  readonly text: string;
  readonly encoding: Encoding;
  readonly fault?: string;
}

const MARKS = [
  ['utf-8', 'efbbbf'],
  ['utf-16le', 'fffe'],
  ['utf-16be', 'feff'],
] as const;

/** UTF-8, or UTF-16 with a BOM: what the runtime reads. Anything else would be a guess. */
export function decode(bytes: Buffer): Decoded {
  const head = bytes.toString('hex', 0, 4);
  const marked = MARKS.find(([, mark]) => head.startsWith(mark))?.[0];
  const encoding: Encoding = { name: marked ?? 'utf-8', bom: marked !== undefined };
  if (head === 'fffe0000' || (!marked && bytes.subarray(0, 4).includes(0))) {
    const text = bytes.toString('latin1').replaceAll('\0', '');
    return {
      text,
      encoding,
      fault: 'it has NUL bytes, so it is binary, UTF-32, or UTF-16 without a BOM. Save it as UTF-8.',
    };
  }
  try {
    return { text: new TextDecoder(encoding.name, { fatal: true }).decode(bytes), encoding };
  } catch {
    const text = new TextDecoder(encoding.name).decode(bytes);
    const line = text.slice(0, text.indexOf('\uFFFD')).split(/\r\n|\r|\n/).length;
    const guess = marked ? '' : '; it may be in a legacy encoding such as CP949 or Windows-1252';
    return {
      text,
      encoding,
      fault: `line ${line} is not valid ${encoding.name.toUpperCase()}${guess}. Save it as UTF-8.`,
    };
  }
}

export function encode(text: string, { name, bom }: Encoding): Buffer {
  const bytes = Buffer.from(bom ? BOM + text : text, name === 'utf-8' ? 'utf8' : 'utf16le');
  return name === 'utf-16be' ? bytes.swap16() : bytes;
}
