import { InputError } from '../../api/errors';
import type { PictureFormat } from '../../api/options';
import { layOutOnThisThread } from '../../library/layout';
import { deliver } from '../deliver';
import { EXIT, type ExitCode } from '../exit-codes';
import { loadPattern } from '../source';
import { complain } from '../terminal';
import { showFaults } from './sound-pattern';

export async function graph(path: string, options: { format: PictureFormat; out?: string }): Promise<ExitCode> {
  const file = await loadPattern(path);
  const picture = await file.graph(options.format, layOutOnThisThread);
  if ('text' in picture) await deliver(picture.text, options.out, path);
  if ('text' in picture && picture.warning) complain(picture.warning);
  showFaults(file);
  if (!file.sound) return EXIT.errors;
  if ('refusal' in picture) throw new InputError(picture.refusal);
  return EXIT.fine;
}
