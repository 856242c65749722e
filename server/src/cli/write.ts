import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { causeOf } from '../node/errors';
import { deferSignals } from './signals';

const STANDARD_OUTPUT = 1;

/** Node's own stream drops the rest of a short write to a file, as on a full disk, and reports success. */
export function print(content: string | Uint8Array): void {
  try {
    if (fs.fstatSync(STANDARD_OUTPUT).isFile()) fs.writeFileSync(STANDARD_OUTPUT, content);
    else process.stdout.write(content);
  } catch (error) {
    throw new InputError(t('cannot write to standard output: {cause}', { cause: causeOf(error) }));
  }
}

/** Whether standard output is redirected to this file. Replacing it would lose what the shell has put there. */
export function isStandardOutput(path: string): boolean {
  try {
    const [file, output] = [fs.statSync(path, { bigint: true }), fs.fstatSync(STANDARD_OUTPUT, { bigint: true })];
    return file.isFile() && file.dev === output.dev && file.ino === output.ino;
  } catch {
    // There is no such file yet.
    return false;
  }
}

/** Where a chain of symbolic links ends, whether or not there is a file yet. */
function linkTarget(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = fs.readlinkSync(path);
  // Joining would fold `..`, which the system resolves only after any link before it.
  return linkTarget(isAbsolute(target) ? target : dirname(path) + sep + target);
}

function keepOwner(file: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(file, uid, gid);
  } catch {
    // Only root may give a file away. Anyone else who may write to it becomes its owner.
  }
}

/** The atomic-write packages call `write` once and ignore a short write. `writeFileSync` goes on or throws. */
function replaceFile(path: string, content: string | Uint8Array, existing: fs.Stats | undefined): void {
  const temporary = join(fs.realpathSync.native(dirname(path)), `.${randomUUID()}.tmp`);
  const file = fs.openSync(temporary, 'wx');
  try {
    try {
      if (existing) {
        keepOwner(file, existing);
        fs.fchmodSync(file, existing.mode);
      }
      fs.writeFileSync(file, content);
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Writes all of the content, or leaves the file as it was. A symbolic link is followed, and permissions and owner are kept. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    // Replacing a file needs only the folder's permission, but its own is what the author set.
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    if (existing && !existing.isFile()) fs.writeFileSync(path, content);
    else await deferSignals(() => replaceFile(linkTarget(path), content, existing));
  } catch (error) {
    throw new InputError(t('cannot write {path}: {cause}', { path, cause: causeOf(error) }));
  }
}

/** Creates the file with all of the content, or not at all. Whatever is there already stays, even a link to nothing. */
export async function writeNew(path: string, content: string): Promise<void> {
  const create = (): void => {
    const file = fs.openSync(path, 'wx');
    try {
      fs.writeFileSync(file, content);
    } catch (error) {
      fs.rmSync(path);
      throw error;
    } finally {
      fs.closeSync(file);
    }
  };
  try {
    await deferSignals(create);
  } catch (error) {
    throw new InputError(
      (error as NodeJS.ErrnoException).code === 'EEXIST'
        ? t('{path} exists already, and is left as it is. Choose another name.', { path })
        : t('cannot write {path}: {cause}', { path, cause: causeOf(error) }),
    );
  }
}
