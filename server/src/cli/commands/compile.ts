import { existsSync, readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../../api/errors';
import type { CodeTarget, Target } from '../../api/options';
import { decode } from '../../host/encoding';
import { checkRuntime } from '../../library/runtime';
import { causeOf } from '../../node/errors';
import { RUNTIMES } from '../../output/formats';
import { deliver } from '../deliver';
import { EXIT, type ExitCode } from '../exit-codes';
import { STANDARD_INPUT } from '../read';
import { withSoundPattern } from './sound-pattern';

interface Output {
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

function requireFileToCheck({ out, check }: Output): void {
  if (check && (out === undefined || out === '-'))
    throw new InputError(t('--check needs --out with the file to check.'));
}

async function writeOrCheck(text: string, target: Target, { out, check }: Output, source: string): Promise<ExitCode> {
  if (check && out !== undefined) return checkOutput(out, text, target);
  await deliver(text, out, source);
  return EXIT.fine;
}

export function compile(path: string, options: Output & { target: Target; runtime?: string }): Promise<ExitCode> {
  const { target, runtime } = options;
  requireFileToCheck(options);
  // Wrong usage is reported before the pattern's errors.
  checkRuntime(target, runtime);
  return withSoundPattern(path, target, async (pattern) =>
    writeOrCheck(await pattern.compile(target, runtime), target, options, path),
  );
}

export async function writeRuntime(options: Output & { target?: CodeTarget }): Promise<ExitCode> {
  const { target } = options;
  if (target === undefined)
    throw new InputError(
      t('runtime needs --target. The choices are {choices}.', { choices: Object.keys(RUNTIMES).join(', ') }),
    );
  requireFileToCheck(options);
  // There is no source file here, as with standard input. `--out` still refuses to overwrite a pattern.
  return writeOrCheck(await RUNTIMES[target](), target, options, STANDARD_INPUT);
}
