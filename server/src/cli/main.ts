#!/usr/bin/env node
import { causeOf } from '../host/errors';
import { VERSION } from '../host/product';
import { nearest } from '../model/nearest';
import { EXIT, type ExitCode, Failure } from './failure';
import { HELP } from './help';
import { complain } from './terminal';
import { print } from './write';

const COMMANDS = new Map<string, () => Promise<{ run(args: string[]): Promise<ExitCode> }>>([
  ['validate', () => import('./commands/validate')],
  ['compile', () => import('./commands/compile')],
  ['explain', () => import('./commands/explain')],
  ['simulate', () => import('./commands/simulate')],
  ['graph', () => import('./commands/graph')],
  ['rule', () => import('./commands/rule')],
  ['lsp', () => import('./commands/lsp')],
]);

async function main(args: string[]): Promise<ExitCode> {
  const [name, ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const information =
    name === 'help' || flags.includes('--help') || flags.includes('-h')
      ? HELP
      : name === '--version' || name === '-V'
        ? `${VERSION}\n`
        : undefined;
  if (information) {
    print(information);
    return EXIT.fine;
  }
  const command = COMMANDS.get(name);
  if (command) return (await command()).run(rest);
  const meant = name && nearest(name, COMMANDS.keys());
  const advice = meant
    ? `Did you mean '${meant}'?`
    : `The commands are ${[...COMMANDS.keys()].join(', ')}. See --help.`;
  throw new Failure(`${name === undefined ? 'no command given' : `unknown command '${name}'`}. ${advice}`);
}

process.stdout.on('error', (error) => {
  complain(`cannot write to standard output: ${causeOf(error)}`);
  process.exit(EXIT.failure);
});
process.stderr.on('error', () => process.exit(EXIT.failure));

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  complain(error instanceof Failure ? error.message : `internal error: ${causeOf(error)}`);
  process.exitCode = EXIT.failure;
}
