// The commands and their options. Each command's code is loaded only when it runs.

import { parseArgs } from 'node:util';
import { t } from '@vscode/l10n';
import { Command, CommanderError, type Option } from 'commander';
import { InputError } from '../api/errors';
import { LANGUAGES, useLanguage } from '../host/language';
import { NAME, VERSION } from '../host/product';
import { templates } from '../ide/templates';
import { padded } from '../output/columns';
import { DIFFS, EXPLANATIONS, PICTURES, RUN_REPORTS, RUNTIMES, TARGETS } from '../output/formats';
import { EXIT, type ExitCode } from './exit-codes';
import { REPORTS } from './reports/formats';
import { choiceOption, helpConfiguration, usageFault, valueOption } from './usage';
import { print } from './write';

/** The first of the choices is the default. */
function choice(flags: string, description: string, table: object): Option {
  const names = Object.keys(table);
  return choiceOption(flags, description, names).default(names[0]);
}

function defineCommands(program: Command, finish: (code: ExitCode) => void): void {
  const file = t('The pattern, or - for standard input');
  const out = (): Option => valueOption('--out <file>', t('Write it to a file'));
  const format = (table: object): Option => choice('--format <format>', t('What to print'), table);

  program
    .command('new')
    .description(t('Start a pattern from a template'))
    .argument('[template]', t('One of the templates below (default: the first)'))
    .addOption(valueOption('--out <file>', t('Write it to a file that does not exist yet')))
    .addHelpText(
      'after',
      () => `\n${t('Templates:')}\n${padded(templates().map(({ id, summary }) => ['', id, summary])).join('\n')}`,
    )
    .action(async (name, options) => (await import('./commands/new')).newPattern(name, options));
  program
    .command('validate')
    .description(t('Check files and folders'))
    .argument('[paths...]', t('Files, folders (default .) or - for standard input'))
    .option('--fix', t('Apply the safe fixes'))
    .option('--strict', t('Fail on warnings too'))
    .option('--detect', t('Skip named files that are not patterns'))
    .option('--quiet', t('Print only errors and warnings'))
    .addOption(format(REPORTS))
    .action(async (paths, options) => finish(await (await import('./commands/validate')).validate(paths, options)));
  program
    .command('compile')
    .description(t('Print the IR, or code for LangGraph'))
    .argument('<file>', file)
    .addOption(choice('--target <target>', t('What to compile to'), TARGETS))
    .addOption(valueOption('--runtime <module>', t('Import the shared code from this module')))
    .addOption(out())
    .option('--check', t('Write nothing, and fail if the file of --out is missing or out of date'))
    .action(async (path, options) => finish(await (await import('./commands/compile')).compile(path, options)));
  program
    .command('runtime')
    .description(t('Print the code that compiled patterns can share'))
    .addOption(choiceOption('--target <target>', t('What to compile to'), Object.keys(RUNTIMES)))
    .addOption(out())
    .option('--check', t('Write nothing, and fail if the file of --out is missing or out of date'))
    .action(async (options) => finish(await (await import('./commands/compile')).writeRuntime(options)));
  program
    .command('explain')
    .description(t('Show the worst case: steps, model calls, recursion_limit'))
    .argument('<path>', t('The pattern, - for standard input, or a folder for one row a pattern'))
    .addOption(choice('--format <format>', t('What to print; markdown is the loop contract'), EXPLANATIONS))
    .action(async (path, options) => finish(await (await import('./commands/explain')).explain(path, options)));
  program
    .command('diff')
    .description(t('Show what a change means, and what it costs'))
    .argument('<old>', file)
    .argument('<new>', file)
    .addOption(format(DIFFS))
    .option('--fail-on-increase', t('Fail if the steps, the model calls or the cost rose'))
    .option('--fail-on-weaker', t('Fail if a safeguard was removed or loosened'))
    .action(async (old, changed, options) =>
      finish(await (await import('./commands/diff')).diff(old, changed, options)),
    );
  program
    .command('simulate')
    .description(t('Show one run, step by step'))
    .argument('<file>', file)
    .addOption(valueOption('--answers <a,b,…>', t("The judges' answers in order, each ROUTE or ROUTE@SCORE")))
    .option('--worst', t('The longest run'))
    .addOption(format(RUN_REPORTS))
    .action(async (path, options) => finish(await (await import('./commands/simulate')).simulateRun(path, options)));
  program
    .command('trace')
    .description(t('Find out why a run went round, or sum up many'))
    .argument('<runs...>', t("JSON lines of LangGraph's debug stream, a folder of them, or - for standard input"))
    .addOption(valueOption('--pattern <file>', t('The pattern to follow it through')))
    .addOption(format(RUN_REPORTS))
    .action(async (paths, options) => finish(await (await import('./commands/trace')).trace(paths, options)));
  program
    .command('graph')
    .description(t('Draw the pattern'))
    .argument('<file>', file)
    .addOption(format(PICTURES))
    .addOption(out())
    .action(async (path, options) => finish(await (await import('./commands/graph')).graph(path, options)));
  program
    .command('rule')
    .description(t('List the findings, or explain some'))
    .argument('[codes...]', t('Codes of findings, such as UNBOUNDED_CYCLE'))
    .option('--all', t('Print the manual of all findings'))
    .action(async (codes, options) => (await import('./commands/rule')).showRules(codes, options));
  // The server reads its options from the command line itself.
  program
    .command('lsp')
    .description(t('Run the language server'))
    .option('--stdio', t('Talk over standard input and output (the default)'))
    .option('--node-ipc', t("Talk over Node's IPC channel"))
    .option('--clientProcessId <id>', t('End when that process has ended'))
    .action(async () => void (await import('../node/main')));
}

const FOR_PROGRAMS = ['json', 'sarif', 'github'];

/** Read before the commands are defined, because their help is in that language. */
function languageIn(args: readonly string[]): string | undefined {
  const { lang } = parseArgs({ args: [...args], options: { lang: { type: 'string' } }, strict: false }).values;
  return typeof lang === 'string' ? lang : undefined;
}

export async function runCommandLine(args: readonly string[]): Promise<ExitCode> {
  const asked = languageIn(args);
  // A language that we lack is refused in the system's.
  await useLanguage(LANGUAGES.find((language) => language === asked) ?? new Intl.Collator().resolvedOptions().locale);
  let exitCode: ExitCode = EXIT.fine;
  const program = new Command(NAME)
    .description(t('Checks agent workflow patterns, proves how long a run can take, and compiles them.'))
    .version(VERSION, '-V, --version', t('Print the version'))
    .helpOption('-h, --help', t('Show help for a command'))
    .helpCommand('help [command]', t('Show help for a command'))
    .configureHelp(helpConfiguration())
    // What a program reads must not depend on the machine that wrote it.
    .hook('preAction', (_, command) => (FOR_PROGRAMS.includes(command.opts().format) ? useLanguage(asked) : undefined))
    .enablePositionalOptions()
    .configureOutput({ writeOut: print, writeErr: print, outputError: () => undefined })
    .addHelpText(
      'afterAll',
      `\n${t('Exit codes: 0 fine; 1 a file has errors, or warnings with --strict; 2 wrong usage, or a file cannot be read or written.')}`,
    );
  defineCommands(program, (code) => {
    exitCode = code;
  });
  for (const command of [program, ...program.commands])
    command
      .addOption(choiceOption('--lang <language>', t("The language of the text, in place of the system's"), LANGUAGES))
      .exitOverride((error) => {
        const hasShownHelp = error.exitCode === 0 || error.code === 'commander.help';
        throw hasShownHelp ? error : usageFault(command, error, args.at(-1) ?? '');
      });
  if (args.every((argument) => argument === '--')) {
    throw new InputError(
      t('no command given. The commands are {commands}. See --help.', {
        commands: program.commands.map((command) => command.name()).join(', '),
      }),
    );
  }
  try {
    // Help is shown even beside a wrong option.
    const wantsHelp = args
      .slice(0, args.includes('--') ? args.indexOf('--') : undefined)
      .some((word) => word === '--help' || word === '-h');
    await program.parseAsync(
      wantsHelp ? [...args.filter((word) => word !== asked && !word.startsWith('--lang')).slice(0, 1), '--help'] : args,
      { from: 'user' },
    );
  } catch (error) {
    // Commander also throws to end the program after help or the version.
    if (!(error instanceof CommanderError)) throw error;
  }
  return exitCode;
}
