// Runs a command, and ends with one line if it fails.
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { causeOf } from '../node/errors';
import { EXIT } from './exit-codes';
import { runCommandLine } from './program';
import { complain } from './terminal';

process.stdout.on('error', (error) => {
  complain(t('cannot write to standard output: {cause}', { cause: causeOf(error) }));
  process.exit(EXIT.failure);
});
process.stderr.on('error', () => process.exit(EXIT.failure));

try {
  process.exitCode = await runCommandLine(process.argv.slice(2));
} catch (error) {
  complain(error instanceof InputError ? error.message : t('internal error: {cause}', { cause: causeOf(error) }));
  process.exitCode = EXIT.failure;
}
