import { TARGETS } from '../../output/formats';
import { onlyFile, readArguments } from '../arguments';
import { deliver } from '../deliver';
import type { ExitCode } from '../failure';
import { withSoundPattern } from './sound-pattern';

export function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = readArguments(args, { out: 'text', target: ['ir', 'langgraph-js', 'langgraph-py'] });
  const path = onlyFile('compile', paths);
  return withSoundPattern(path, async (worstCase, text) =>
    deliver(await TARGETS[options.target](worstCase), options.out, { path, text }),
  );
}
