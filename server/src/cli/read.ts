import { createReadStream, readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { type Decoded, decode } from '../host/encoding';
import { causeOf } from '../node/errors';
import { MAX_BYTES } from '../syntax/limits';

export const STANDARD_INPUT = '-';
/** Enough to be over the size limit in any encoding. The rest is never read. */
const MOST_READ = 2 * MAX_BYTES + 8;

async function readBytes(path: string): Promise<Buffer> {
  const stats = path === STANDARD_INPUT ? undefined : statSync(path);
  if (stats?.isDirectory()) throw new Error(t('it is a folder'));
  if (stats?.isFile() && stats.size < MOST_READ) return readFileSync(path);
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stats ? createReadStream(path) : process.stdin) {
    pieces.push(piece);
    size += piece.length;
    if (size >= MOST_READ) break;
  }
  return Buffer.concat(pieces);
}

export async function readText(path: string): Promise<Decoded> {
  try {
    const bytes = await readBytes(path);
    const decoded = decode(bytes);
    // Reading may have stopped inside a character, and the size is the finding in any case.
    return bytes.length >= MOST_READ && decoded.text.length * 3 > MAX_BYTES
      ? { ...decoded, isLossless: true }
      : decoded;
  } catch (error) {
    throw new InputError(t('cannot read {path}: {cause}', { path, cause: causeOf(error) }));
  }
}
