import { startServer } from '../../lsp/server';
import { readArguments } from '../arguments';
import { EXIT, type ExitCode, Failure } from '../failure';

export async function run(args: string[]): Promise<ExitCode> {
  // The protocol library reads these from the command line itself.
  const { paths } = readArguments(args, { stdio: 'flag', 'node-ipc': 'flag', clientProcessId: 'text' });
  if (paths.length > 0) throw new Failure('lsp takes no files: the editor sends them.');
  startServer();
  return EXIT.fine;
}
