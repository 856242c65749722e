import type { Diagnostic } from '../../api/results';
import { checkFiles, noPatternIn } from '../check-files';
import { EXIT, type ExitCode } from '../exit-codes';
import { STANDARD_INPUT } from '../read';
import { REPORTS } from '../reports/formats';
import type { FileResult } from '../reports/result';
import { painterFor } from '../terminal';
import { print } from '../write';

interface Options {
  readonly fix?: boolean;
  readonly strict?: boolean;
  readonly detect?: boolean;
  readonly quiet?: boolean;
  readonly format: keyof typeof REPORTS;
}

function withoutInfo(file: FileResult): FileResult {
  const matters = ({ severity }: Diagnostic): boolean => severity !== 'info';
  const { findings, json } = file;
  return {
    ...file,
    findings: findings.filter(matters),
    json: json && { ...json, diagnostics: json.diagnostics.filter(matters) },
  };
}

export async function validate(
  named: readonly string[],
  { fix = false, strict = false, detect = false, quiet = false, format }: Options,
): Promise<ExitCode> {
  const paths = named.length > 0 ? named : ['.'];
  const { files, unchecked } = await checkFiles(paths, detect, { fix, withJson: format === 'json' });

  const outcome = { files: quiet ? files.map(withoutInfo) : files, unchecked, quiet };
  // With `--fix -`, standard output carries the fixed text.
  if (fix && paths.includes(STANDARD_INPUT))
    process.stderr.write(await REPORTS[format](outcome, painterFor(process.stderr)));
  else print(await REPORTS[format](outcome, painterFor(process.stdout)));

  if (unchecked.length > 0) return EXIT.failure;
  if (files.length === 0 && !detect) throw noPatternIn(paths);
  return files.some(({ valid, counts }) => !valid || (strict && counts.warning > 0)) ? EXIT.errors : EXIT.fine;
}
