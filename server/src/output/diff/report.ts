import { t } from '@vscode/l10n';
import type { Comparison, Difference, GoneName, Safeguard } from '../../api/results';
import { listed as inWords, listedNames, shortened, visible } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { padded, page } from '../columns';
import { code, prose, table } from '../markdown';
import { unpricedNote } from '../summary';
import { watched } from './compare';

type Show = (name: string) => string;

const LONGEST_VALUE = 60;
/** The most changes listed, since a GitHub job summary is limited to 1 MB. The JSON report has all. */
const MOST_CHANGES = 500;

function valueText(value: unknown, show: Show): string {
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
  if (change === 'renamed') return t('Renamed {old} to {name}', { old: show(String(before)), name });
  if (change === 'bypassed')
    return difference.reaches === undefined
      ? t('No run reaches {name} any more', { name })
      : t('A run can now reach {target} without waiting at {name}', { target: show(difference.reaches), name });
  const facts = { name, key: show(key), before: valueText(before, show), after: valueText(after, show) };
  // `entry` is no key in the file, so it gets words of its own.
  if (kind === 'setting' && difference.name === 'entry') return t('Changed the first node: {before} → {after}', facts);
  // Values are left out for prompts and wherever they look the same once shortened.
  if (facts.before === facts.after || key.endsWith('system_append'))
    return kind === 'node' ? t('Changed {key} of {name}', facts) : t('Changed {name}', facts);
  return kind === 'node'
    ? t('Changed {key} of {name}: {before} → {after}', facts)
    : t('Changed {name}: {before} → {after}', facts);
}

function safeguardText(safeguard: Safeguard): string {
  return {
    approval: t('an approval'),
    pause: t('a pause'),
    decision: t("a person's decision"),
    excluded_tool: t('an excluded tool'),
    stop_rule: t('a stop rule'),
    limit: t('a budget or limit'),
  }[safeguard];
}

/** The weaker safeguards in a few words, for a title. */
export function weakerNotes({ changes }: Comparison): string[] {
  const weaker = changes.filter((change) => change.weaker);
  const namesOf = (some: readonly Difference[]): string => listedNames([...new Set(some.map(({ name }) => name))]);
  const skipped = weaker.filter(({ change }) => change === 'bypassed');
  const others = weaker.filter(({ change }) => change !== 'bypassed');
  const kinds = [...new Set(others.flatMap(({ safeguards = [] }) => safeguards))].map(safeguardText);
  return [
    ...(others.length > 0
      ? [t('weakens {safeguards} at {names}', { safeguards: inWords(kinds), names: namesOf(others) })]
      : []),
    ...(skipped.length > 0 ? [t('lets a run skip the person at {names}', { names: namesOf(skipped) })] : []),
  ];
}

function goneText({ kind, name: id, renamed_to: heir }: GoneName, show: Show): string {
  const name = show(id);
  const thread = {
    node: t('A thread that waits at {name}', { name }),
    judge: t('A thread in which {name} has answered', { name }),
    state: t('A thread that holds the state key {name}', { name }),
  }[kind];
  return heir === undefined ? thread : t('{thread} (now {name})', { thread, name: show(heir) });
}

function listed<T>(items: readonly T[], text: (item: T) => string): string[] {
  const more = items.length - MOST_CHANGES;
  return [...items.slice(0, MOST_CHANGES).map(text), ...(more > 0 ? [t('{count} more', { count: more })] : [])];
}

interface Section {
  readonly title?: string;
  readonly lines: readonly string[];
  readonly remedy?: string;
}

function sections({ changes, would_not_resume: gone }: Comparison, show: Show): Section[] {
  const lines = (some: readonly Difference[]): string[] =>
    listed(some, (change) => {
      const text = changeText(change, show);
      return change.safeguards ? `${text} (${change.safeguards.map(safeguardText).join(', ')})` : text;
    });
  const [weaker, others] = [changes.filter((change) => change.weaker), changes.filter((change) => !change.weaker)];
  return [
    { title: t('Weaker safeguards:'), lines: lines(weaker) },
    {
      title: weaker.length > 0 ? t('Other changes:') : undefined,
      lines: changes.length > 0 ? lines(others) : [t('Nothing changed in meaning.')],
    },
    {
      title: t('Paused threads that would not resume:'),
      lines: listed(gone, (name) => goneText(name, show)),
      remedy: t(
        'Let them finish first, or map or release these names with the option {option} of the generated code.',
        {
          option: show('renamed'),
        },
      ),
    },
  ].filter((section) => section.lines.length > 0);
}

/** The rows of the worst-case table: a name, the old figure, the new one, and the difference. */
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
  const blocks = sections(comparison, visible).map(({ title, lines, remedy }) =>
    title ? [title, ...lines.map((line) => `  ${line}`), ...(remedy ? [remedy] : [])] : [...lines],
  );
  return page([...blocks, padded(rows), notes(comparison, visible)]);
}

export function diffMarkdown(comparison: Comparison): string {
  const rows = figureRows(comparison).map(([name, was, is, rise]) => [
    name,
    `${was} → ${is}`,
    rise.startsWith('+') ? `**${rise}**` : rise,
  ]);
  return page([
    [`### ${prose(comparison.id)}`],
    ...sections(comparison, code).flatMap(({ title, lines, remedy }) => [
      title ? [`**${title}**`] : [],
      lines.map((line) => `- ${line}`),
      remedy ? [remedy] : [],
    ]),
    table([[t('worst case'), t('before → after'), t('change')], ...rows]),
    notes(comparison, code),
  ]);
}
