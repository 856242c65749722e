import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { t } from '@vscode/l10n';
import { BOM } from '../syntax/lines';

/** The encoding that a file's BOM names, or null for UTF-8 without one. */
export type Bom = ReturnType<typeof getBOMEncoding>;

export interface Decoded {
  readonly bytes: Buffer;
  /** Without the BOM. */
  readonly text: string;
  readonly bom: Bom;
  /** False if bytes that are not valid were replaced, so that writing the text back would lose them. */
  readonly isLossless: boolean;
}

/** UTF-8, or UTF-16 with a BOM: what the runtime reads. */
export function decode(bytes: Buffer): Decoded {
  const text = legacyHookDecode(bytes);
  const bom = getBOMEncoding(bytes);
  return { bytes, text, bom, isLossless: encode(text, bom).equals(bytes) };
}

export function encode(text: string, bom: Bom): Buffer {
  if (bom === null) return Buffer.from(text);
  const bytes = Buffer.from(BOM + text, bom === 'utf-8' ? 'utf8' : 'utf16le');
  return bom === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Why a decoding was not lossless. */
export function encodingFault({ text, bom }: Decoded): string {
  const line = text.slice(0, text.indexOf('\uFFFD')).split(/\r\n|\r|\n/).length;
  return t('line {line} is not valid {encoding}. Save it as UTF-8.', {
    line,
    encoding: (bom ?? 'utf-8').toUpperCase(),
  });
}
