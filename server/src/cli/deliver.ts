import { realpathSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { ConfigFinder, settingsFor } from '../host/config';
import { holdsPattern } from '../host/overwrite';
import { DISK, uriOfPath } from '../node/disk';
import { readText, STANDARD_INPUT } from './read';
import { isStandardOutput, print, writeWhole } from './write';

/** Why `out` must not be replaced, if it must not. */
async function harmOfWriting(out: string, source: string): Promise<string | undefined> {
  try {
    const target = statSync(out, { bigint: true });
    if (!target.isFile()) return undefined;
    const origin = source === STANDARD_INPUT ? undefined : statSync(source, { bigint: true });
    if (origin?.dev === target.dev && origin.ino === target.ino)
      return t('--out {path} is the pattern itself, which would be lost.', { path: out });
    const file = uriOfPath(realpathSync.native(out));
    const settings = settingsFor(file, [await new ConfigFinder(DISK).configFor(file)]);
    if (!holdsPattern(file.path, (await readText(out)).text, settings)) return undefined;
    // A pipe does not tell where its text came from.
    return origin?.isFile()
      ? t('--out {path} is another pattern, which would be lost.', { path: out })
      : t('--out {path} is the pattern itself or another, which would be lost.', { path: out });
  } catch {
    // There is no such file yet, or writing it will give the reason.
    return undefined;
  }
}

/** To `--out`, or else to standard output. */
export async function deliver(text: string, out: string | undefined, source: string): Promise<void> {
  const harm = out !== undefined && (await harmOfWriting(out, source));
  if (harm) throw new InputError(harm);
  if (out === undefined || out === '-' || isStandardOutput(out)) print(text);
  else await writeWhole(out, text);
}
