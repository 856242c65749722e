// What a step did to the state, for someone who steps through a run.
import { t } from '@vscode/l10n';
import { isReservedName } from '../model/pattern';
import { quote } from './causes/texts';
import type { Fact } from './facts';
import type { Step, Write } from './recording';

const MOST_CHANGES = 20;

function changeText(key: string, { value, asks, before, after }: Write): string {
  const [old, next] = [before?.value, after.value];
  const written = value.difference?.[1] ?? value.text;
  if (!next) return t('{key}: returned {written}', { key, written });
  if (next.digest !== old?.digest) {
    const [from, to] = (old && next.difference) ?? [old?.text ?? (before ? '?' : t('not set')), next.text];
    return t('{key}: {old} → {next}', { key, old: from, next: to });
  }
  return asks
    ? t('{key}: returned {written}, and it stayed {old}', { key, written, old: value.difference?.[0] ?? old.text })
    : t('{key}: still {old}', { key, old: old.text });
}

/** What a node that the model runs has left for later nodes. */
function materialIn(facts: readonly Fact[]): string[] {
  return facts
    .filter(({ key, kind }) => key === '__material__' && kind !== 'call')
    .map(({ kind, name, text }) =>
      kind === 'result'
        ? t('{tool} answered {answer}', { tool: name, answer: quote(text) })
        : t('It said {text}', { text: quote(text) }),
    );
}

export function changesIn({ tasks }: Step): string[] {
  const lines = tasks.flatMap(({ wrote, facts = [] }) =>
    [...(wrote ?? [])].flatMap(([key, write]) => {
      if (key === '__return__' || key === '__end__') return [t('It returned {value}.', { value: write.value.text })];
      if (key === '__material__') return materialIn(facts);
      return isReservedName(key) ? [] : [changeText(key, write)];
    }),
  );
  for (const { wrote, error } of tasks)
    if (!wrote) lines.push(error ? t('It failed: {error}', { error }) : t('It did not finish.'));
  return lines.length > 0 ? [...new Set(lines)].slice(0, MOST_CHANGES) : [t('It changed no key.')];
}
