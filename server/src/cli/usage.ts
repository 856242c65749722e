// Commander's own words, in the user's language.
import { t } from '@vscode/l10n';
import type { CommanderError, HelpConfiguration, Option } from 'commander';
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

function causeIn({ code, message }: CommanderError): string {
  const [name = '', value = ''] = Array.from(message.matchAll(/'(.*?)'(?=[ .\n]|$)/gs), ([, quoted]) => quoted);
  switch (code) {
    case 'commander.unknownCommand':
      return t("unknown command '{name}'.", { name });
    case 'commander.unknownOption':
      return t("unknown option '{name}'.", { name });
    case 'commander.missingArgument':
      return t("missing required argument '{name}'.", { name });
    case 'commander.optionMissingArgument':
      return t("option '{name}' argument missing.", { name });
    case 'commander.excessArguments':
      return t("too many arguments for '{name}'.", { name });
    case 'commander.invalidArgument': {
      const reason = message.slice(message.lastIndexOf(' is invalid. ')).replace(' is invalid. ', '');
      const choices = /^Allowed choices are (.*)\.$/.exec(reason)?.[1];
      return sentences(
        t("option '{name}' argument '{value}' is invalid.", { name, value }),
        choices ? t('Allowed choices are {choices}.', { choices }) : reason,
      );
    }
    default:
      return message;
  }
}

export function usageFault(error: CommanderError, args: readonly string[]): string {
  const meant = /\(Did you mean (?:one of )?(.*)\?\)$/.exec(error.message)?.[1];
  const isBeforeCommand = error.code === 'commander.unknownOption' && args[0].startsWith('-');
  const advice = isBeforeCommand ? t('Options go after the command.') : t('See --help.');
  return sentences(causeIn(error), meant ? t('Did you mean {name}?', { name: meant }) : advice);
}
