// Help and the faults of a command line, in the user's language. Commander's own messages are English.
import { t } from '@vscode/l10n';
import type { Command, CommanderError, HelpConfiguration } from 'commander';
import { Option } from 'commander';
import { InputError } from '../api/errors';
import { nearest } from '../model/nearest';
import { widthOf } from '../output/columns';
import { sentences } from '../wording/sentences';

export function helpConfiguration(): HelpConfiguration {
  const titles: Record<string, string | undefined> = {
    'Usage:': t('Usage:'),
    'Arguments:': t('Arguments:'),
    'Options:': t('Options:'),
    'Commands:': t('Commands:'),
  };
  return {
    displayWidth: widthOf,
    styleTitle: (title) => titles[title] ?? title,
    optionDescription({ description, argChoices, defaultValue }: Option): string {
      const facts = { description, choices: argChoices?.join(', ') ?? '', value: defaultValue };
      if (!argChoices) return description;
      return defaultValue === undefined
        ? t('{description} ({choices})', facts)
        : t('{description} ({choices}; default: {value})', facts);
    },
  };
}

function withAdvice(cause: string, advice = t('See --help.')): InputError {
  return new InputError(sentences(cause, advice));
}

function didYouMean(written: string, names: readonly string[]): string | undefined {
  const name = nearest(written, names);
  return name && t('Did you mean {name}?', { name });
}

/** An option whose value is refused if `faultOf` gives a reason. */
function checked(option: Option, faultOf: (value: string) => string | undefined): Option {
  return option.argParser((value) => {
    const fault = faultOf(value);
    if (fault === undefined) return value;
    throw withAdvice(
      sentences(t("option '{name}' argument '{value}' is invalid.", { name: option.flags, value }), fault),
    );
  });
}

export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return checked(new Option(flags, description).choices(choices), (value) =>
    choices.includes(value) ? undefined : t('Allowed choices are {choices}.', { choices: choices.join(', ') }),
  );
}

/** Commander would take the next option for the value, and `--out --target` would write a file of that name. */
export function valueOption(flags: string, description: string): Option {
  return checked(new Option(flags, description), (value) =>
    value.startsWith('--') ? t('It needs a value, not another option.') : undefined,
  );
}

/** Words the fault from its code, and from what the command that failed has parsed so far. */
export function usageFault(command: Command, { code, message }: CommanderError, lastWord: string): InputError {
  const { args, options, commands, registeredArguments } = command;
  switch (code) {
    case 'commander.unknownCommand': {
      const names = commands.map((other) => other.name());
      return withAdvice(t("unknown command '{name}'.", { name: args[0] }), didYouMean(args[0], [...names, 'help']));
    }
    case 'commander.unknownOption': {
      const name = args.find((word) => /^-./.test(word)) ?? '';
      const names = [...options.flatMap(({ long }) => long ?? []), '--help'];
      const advice = didYouMean(name, names) ?? (command.parent ? undefined : t('Options go after the command.'));
      return withAdvice(t("unknown option '{name}'.", { name }), advice);
    }
    case 'commander.missingArgument':
      return withAdvice(t("missing required argument '{name}'.", { name: registeredArguments[args.length].name() }));
    case 'commander.optionMissingArgument': {
      const name = options.find(({ long }) => long === lastWord)?.flags ?? lastWord;
      return withAdvice(t("option '{name}' argument missing.", { name }));
    }
    case 'commander.excessArguments':
      return withAdvice(t("too many arguments for '{name}'.", { name: command.name() }));
    default:
      return withAdvice(message);
  }
}
