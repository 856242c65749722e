import { EXPLANATIONS } from '../../output/formats';
import { onlyFile, readArguments } from '../arguments';
import type { ExitCode } from '../failure';
import { print } from '../write';
import { withSoundPattern } from './sound-pattern';

export function run(args: string[]): Promise<ExitCode> {
  const { options, paths } = readArguments(args, { format: ['text', 'json', 'markdown'] });
  return withSoundPattern(onlyFile('explain', paths), async (worstCase) => {
    print(await EXPLANATIONS[options.format](worstCase));
  });
}
