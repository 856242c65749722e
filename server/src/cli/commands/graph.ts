import { exportPicture } from '../../ide/drawing';
import { reported } from '../../rules/report';
import { onlyFile, readArguments } from '../arguments';
import { deliver } from '../deliver';
import { EXIT, type ExitCode, Failure } from '../failure';
import { loadPattern } from '../source';
import { showErrors } from './sound-pattern';

export async function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = readArguments(args, { format: ['svg', 'mermaid'], out: 'text' });
  const path = onlyFile('graph', paths);
  const { analysis, settings } = await loadPattern(path);
  const picture = await exportPicture(analysis, reported(analysis, settings.rules), options.format);
  if ('text' in picture) await deliver(picture.text, options.out, { path, text: analysis.document.text });
  if (analysis.errors.length > 0) return showErrors(path, analysis);
  if ('refusal' in picture) throw new Failure(picture.refusal);
  return EXIT.fine;
}
