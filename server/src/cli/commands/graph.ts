import { reported } from '../../analysis/report';
import { exportPicture } from '../../ide/drawing';
import type { PictureFormat } from '../../output/formats';
import { deliver } from '../deliver';
import { EXIT, type ExitCode, Failure } from '../failure';
import { loadPattern } from '../source';
import { complain } from '../terminal';
import { showFaults } from './sound-pattern';

export async function graph(path: string, options: { format: PictureFormat; out?: string }): Promise<ExitCode> {
  const { analysis, settings } = await loadPattern(path);
  const picture = await exportPicture(analysis, reported(analysis, settings.rules), options.format);
  if ('text' in picture) await deliver(picture.text, options.out, path);
  if ('text' in picture && picture.warning) complain(picture.warning);
  showFaults(path, analysis, settings);
  if (!analysis.worstCase) return EXIT.errors;
  if ('refusal' in picture) throw new Failure(picture.refusal);
  return EXIT.fine;
}
