import { nearest } from '../../model/nearest';
import { padded } from '../../output/columns';
import { RULES } from '../../rules/all-rules';
import { hint } from '../../rules/hints';
import { manualOfAll, manualPage } from '../../rules/manual';
import { readArguments } from '../arguments';
import { EXIT, type ExitCode, Failure } from '../failure';
import { print } from '../write';

function pageOf(code: string): string {
  const rule = RULES.find((candidate) => candidate.code === code.toUpperCase());
  if (!rule)
    throw new Failure(
      `there is no finding '${code}'.${hint(
        code,
        nearest(
          code,
          RULES.map((known) => known.code),
        ),
      )}`,
    );
  return manualPage(rule);
}

export async function run(args: string[]): Promise<ExitCode> {
  const { options, paths: codes } = readArguments(args, { all: 'flag' });
  const overview = (): string =>
    `${padded(RULES.map(({ code, severity, manual }) => [code, severity, manual.what])).join('\n')}\n`;
  print(options.all ? manualOfAll(RULES) : codes.length > 0 ? codes.map(pageOf).join('\n') : overview());
  return EXIT.fine;
}
