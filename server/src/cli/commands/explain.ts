import { isFolder } from '../../node/disk';
import type { ExplanationFormat } from '../../output/formats';
import { checkFiles, noPatternIn } from '../check-files';
import { EXIT, type ExitCode } from '../exit-codes';
import { overview } from '../reports/overview';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

async function explainFolder(path: string, format: ExplanationFormat): Promise<ExitCode> {
  const outcome = await checkFiles([path], false, { withFigures: true });
  const { files, unchecked } = outcome;
  if (files.length === 0 && unchecked.length === 0) throw noPatternIn([path]);
  print(overview(outcome, format));
  if (unchecked.length > 0) return EXIT.failure;
  return files.every(({ valid, figures }) => valid && figures) ? EXIT.fine : EXIT.errors;
}

export function explain(path: string, { format }: { format: ExplanationFormat }): Promise<ExitCode> {
  return isFolder(path)
    ? explainFolder(path, format)
    : withSoundPattern(path, format, async (pattern) => print(await pattern.explain(format)));
}
