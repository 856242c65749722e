import type { ExplanationFormat } from '../../output/formats';
import { EXPLANATIONS } from '../../output/formats';
import type { ExitCode } from '../failure';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

export function explain(path: string, { format }: { format: ExplanationFormat }): Promise<ExitCode> {
  return withSoundPattern(path, async (worstCase) => print(await EXPLANATIONS[format](worstCase)));
}
