import { accessSync, constants, createReadStream, readFileSync, statSync, writeFileSync } from 'node:fs';
import { type Decoded, decode } from '../host/encoding';
import { causeOf } from '../host/errors';
import { MAX_BYTES } from '../syntax/limits';
import { Failure } from './failure';

export const STANDARD_INPUT = '-';
/** Enough to be over the size limit in any encoding. The rest is never read. */
const MOST_READ = 2 * MAX_BYTES + 8;

async function readBytes(path: string): Promise<Buffer> {
  const stats = path === STANDARD_INPUT ? undefined : statSync(path);
  if (stats?.isDirectory()) throw new Error('it is a folder');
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
      ? { ...decoded, fault: undefined }
      : decoded;
  } catch (error) {
    throw new Failure(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** Replaces a file in one step. A symbolic link is followed, and permissions and owner are kept. */
export async function writeWhole(path: string, content: string | Buffer): Promise<void> {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Replacing a file needs only the folder's permission, but its own is what the author set.
    if (existing) accessSync(path, constants.W_OK);
    if (existing && !existing.isFile()) writeFileSync(path, content);
    else (await import('write-file-atomic')).default.sync(path, content);
  } catch (error) {
    throw new Failure(`cannot write ${path}: ${causeOf(error)}`);
  }
}

/** To `--out`, or else to standard output. */
export async function deliver(text: string, out: string | undefined, source: string): Promise<void> {
  if (out === undefined || out === '-') {
    process.stdout.write(text);
  } else if (isSameFile(out, source)) {
    throw new Failure(`--out ${out} is the pattern itself, which would be lost.`);
  } else {
    await writeWhole(out, text);
  }
}

function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [a, b].map((path) => statSync(path, { bigint: true }));
    return first.isFile() && first.dev === second.dev && first.ino === second.ino;
  } catch {
    // One of them does not exist.
    return false;
  }
}
