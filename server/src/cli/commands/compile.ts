import type { Target } from '../../output/formats';
import { TARGETS } from '../../output/formats';
import { deliver } from '../deliver';
import type { ExitCode } from '../failure';
import { withSoundPattern } from './sound-pattern';

export function compile(path: string, { target, out }: { target: Target; out?: string }): Promise<ExitCode> {
  return withSoundPattern(path, async (worstCase) => deliver(await TARGETS[target].write(worstCase), out, path));
}
