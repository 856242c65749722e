import { statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { parseIfPattern } from '../host/source-file';
import { readText, STANDARD_INPUT } from './read';
import { isStandardOutput, print, writeWhole } from './write';

async function mayBeSource(out: string, source: string): Promise<boolean> {
  try {
    const target = statSync(out, { bigint: true });
    if (!target.isFile()) return false;
    const origin = source === STANDARD_INPUT ? undefined : statSync(source, { bigint: true });
    if (origin?.isFile()) return origin.dev === target.dev && origin.ino === target.ino;
    // A pipe does not tell where its text came from, so any pattern may be the source. An IR has the same keys, but is none.
    const { text } = await readText(out);
    return parseIfPattern(text, 'by-content') !== undefined && !text.includes('"ir_version"');
  } catch {
    // There is no such file yet, or writing it will give the reason.
    return false;
  }
}

/** To `--out`, or else to standard output. */
export async function deliver(text: string, out: string | undefined, source: string): Promise<void> {
  if (out !== undefined && (await mayBeSource(out, source)))
    throw new InputError(t('--out {path} is the pattern itself, which would be lost.', { path: out }));
  if (out === undefined || out === '-' || isStandardOutput(out)) print(text);
  else await writeWhole(out, text);
}
