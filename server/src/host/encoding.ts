import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { t } from '@vscode/l10n';
import { BOM } from '../syntax/lines';

/** The encoding that a file's BOM names, or null for UTF-8 without one. */
export type Bom = ReturnType<typeof getBOMEncoding>;

export interface Decoded {
  readonly bytes: Uint8Array;
  /** Without the BOM. */
  readonly text: string;
  readonly bom: Bom;
  /** False if bytes that are not valid were replaced, so that writing the text back would lose them. */
  readonly isLossless: boolean;
}

/** UTF-8, or UTF-16 with a BOM: what the runtime reads. */
export function decode(bytes: Uint8Array): Decoded {
  const text = legacyHookDecode(bytes);
  const bom = getBOMEncoding(bytes);
  const again = encode(text, bom);
  return { bytes, text, bom, isLossless: again.length === bytes.length && again.every((byte, i) => byte === bytes[i]) };
}

export function encode(text: string, bom: Bom): Uint8Array {
  if (bom === null) return new TextEncoder().encode(text);
  if (bom === 'utf-8') return new TextEncoder().encode(BOM + text);
  return bom === 'utf-16be'
    ? utf16fromStringLoose(BOM + text, 'uint8-be')
    : utf16fromStringLoose(BOM + text, 'uint8-le');
}

/** Why a decoding was not lossless. */
export function encodingFault({ text, bom }: Decoded): string {
  const line = text.slice(0, text.indexOf('\uFFFD')).split(/\r\n|\r|\n/).length;
  return t('line {line} is not valid {encoding}. Save it as UTF-8.', {
    line,
    encoding: (bom ?? 'utf-8').toUpperCase(),
  });
}
