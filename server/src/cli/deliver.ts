import { statSync } from 'node:fs';
import { Failure } from './failure';
import { readText, STANDARD_INPUT } from './read';
import { print, writeWhole } from './write';

interface Source {
  readonly path: string;
  readonly text: string;
}

async function holdsSource(out: string, source: Source): Promise<boolean> {
  try {
    const target = statSync(out, { bigint: true });
    if (!target.isFile()) return false;
    const origin = source.path === STANDARD_INPUT ? undefined : statSync(source.path, { bigint: true });
    if (origin?.isFile()) return origin.dev === target.dev && origin.ino === target.ino;
    // Through a pipe, only the text can tell where it came from.
    return (await readText(out)).text === source.text;
  } catch {
    // There is no such file yet, or writing it will give the reason.
    return false;
  }
}

/** To `--out`, or else to standard output. */
export async function deliver(text: string, out: string | undefined, source: Source): Promise<void> {
  if (out === undefined || out === '-') print(text);
  else if (await holdsSource(out, source))
    throw new Failure(`--out ${out} is the pattern itself, which would be lost.`);
  else await writeWhole(out, text);
}
