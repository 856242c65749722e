import { existsSync, readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import type { Target } from '../../api/options';
import { decode } from '../../host/encoding';
import { causeOf } from '../../node/errors';
import { deliver } from '../deliver';
import { EXIT, type ExitCode } from '../exit-codes';
import { withSoundPattern } from './sound-pattern';

interface Options {
  readonly target: Target;
  readonly out?: string;
  readonly check?: boolean;
}

/** Git may have checked the file out with other line ends, which does not make it out of date. */
function holds(path: string, text: string): boolean {
  try {
    return decode(readFileSync(path)).text.replaceAll('\r\n', '\n') === text;
  } catch (error) {
    throw new InputError(t('cannot read {path}: {cause}', { path, cause: causeOf(error) }));
  }
}

function checkOutput(path: string, text: string, target: Target): ExitCode {
  const exists = existsSync(path);
  if (exists && holds(path, text)) return EXIT.fine;
  const message = exists
    ? t(
        '{path} is out of date, or was not made with --target {target}. If that is its target, run the command without --check.',
        { path, target },
      )
    : t('{path} is missing. Run the command without --check to write it.', { path });
  process.stderr.write(`${message}\n`);
  return EXIT.errors;
}

export function compile(path: string, { target, out, check }: Options): Promise<ExitCode> {
  if (check && (out === undefined || out === '-'))
    throw new InputError(t('--check needs --out with the file to check.'));
  return withSoundPattern(path, target, async (pattern) => {
    const text = await pattern.compile(target);
    if (check && out !== undefined) return checkOutput(out, text, target);
    await deliver(text, out, path);
    return EXIT.fine;
  });
}
