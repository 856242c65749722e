import { t } from '@vscode/l10n';
import type { Value } from '../../syntax/value';
import { shortened, visible } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { padded, page } from '../columns';
import { code, prose, table } from '../markdown';
import { unpricedNote } from '../summary';
import { type Comparison, type Difference, watched } from './compare';

type Show = (name: string) => string;

const LONGEST_VALUE = 60;
/** A job summary takes 1 MB, and nobody reads that far. The JSON has all. */
const MOST_CHANGES = 500;

function valueText(value: Value | undefined, show: Show): string {
  if (value === undefined || value === null) return t('not set');
  return show(shortened(typeof value === 'string' ? value : JSON.stringify(value), LONGEST_VALUE));
}

function changeText(difference: Difference, show: Show): string {
  const { kind, change, key = '', when, before, after } = difference;
  const name = show(when ? `${difference.name} (${when})` : difference.name);
  if (change === 'added')
    return kind === 'node' ? t('Added the node {name}', { name }) : t('Added the edge {name}', { name });
  if (change === 'removed')
    return kind === 'node' ? t('Removed the node {name}', { name }) : t('Removed the edge {name}', { name });
  if (change === 'reordered') return t('Reordered the edges of {name}, so that some answers lead elsewhere', { name });
  const facts = { name, key: show(key), before: valueText(before, show), after: valueText(after, show) };
  // No key of the file has this name.
  if (kind === 'setting' && difference.name === 'entry') return t('Changed the first node: {before} → {after}', facts);
  // Two prompts often start alike.
  if (facts.before === facts.after || key.endsWith('system_append'))
    return kind === 'node' ? t('Changed {key} of {name}', facts) : t('Changed {name}', facts);
  return kind === 'node'
    ? t('Changed {key} of {name}: {before} → {after}', facts)
    : t('Changed {name}: {before} → {after}', facts);
}

function changeLines({ changes }: Comparison, show: Show): string[] {
  if (changes.length === 0) return [t('Nothing changed in meaning.')];
  const lines = changes.slice(0, MOST_CHANGES).map((change) => changeText(change, show));
  return changes.length > MOST_CHANGES
    ? [...lines, t('{count} more', { count: changes.length - MOST_CHANGES })]
    : lines;
}

/** Each has a name, the old figure, the new one, and the difference. */
function figureRows({ before, after }: Comparison): string[][] {
  const names = [t('steps'), t('model calls'), t('cost')].flatMap((figure) => [
    figure,
    t('{figure} on euleragent, which ignores x-stop', { figure }),
  ]);
  const [old, now] = [before ? watched(before) : [], watched(after)];
  const shown = (figure: number | undefined): string => (figure === undefined ? t('none') : quantity.cost(figure));
  return names.flatMap((name, i) => {
    const [was, is] = [old[i], now[i]];
    const repeatsRowAbove = i % 2 === 1 && was === old[i - 1] && is === now[i - 1];
    if (repeatsRowAbove || (was === undefined && is === undefined)) return [];
    const rise = was === undefined || is === undefined ? 0 : Number((is - was).toPrecision(9));
    return [[name, shown(was), shown(is), rise === 0 ? '' : `${rise > 0 ? '+' : ''}${shown(rise)}`]];
  });
}

function notes({ before, after }: Comparison, show: Show): string[] {
  return [
    ...(after.nodes_without_cost ? [unpricedNote(after, show)] : []),
    ...(before ? [] : [t('The old version was empty or had errors, so it has no figures.')]),
    ...(after.exact && before?.exact !== false ? [] : [t('Some of these figures are upper bounds.')]),
  ];
}

export function diffText(comparison: Comparison): string {
  const rows = figureRows(comparison).map(([name, was, is, rise]) => [name, `${was} → ${is}`, rise]);
  return page([changeLines(comparison, visible), padded(rows), notes(comparison, visible)]);
}

export function diffMarkdown(comparison: Comparison): string {
  const rows = figureRows(comparison).map(([name, was, is, rise]) => [
    name,
    `${was} → ${is}`,
    rise.startsWith('+') ? `**${rise}**` : rise,
  ]);
  return page([
    [`### ${prose(comparison.id)}`],
    changeLines(comparison, code).map((line) => `- ${line}`),
    table([[t('worst case'), t('before → after'), t('change')], ...rows]),
    notes(comparison, code),
  ]);
}
