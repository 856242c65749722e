import { t } from '@vscode/l10n';
import type { TraceSummary } from '../../api/results';
import { leftOutText } from '../../wording/graph';
import { listed, quoted, shortened } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { ends, type Section, tableOf } from '../sections';

const MOST_ROWS = 40;

/** `17 finished and 3 forced`, without the counts that are 0. */
function counted(parts: readonly (readonly [number | undefined, (facts: { count: string }) => string])[]): string {
  return listed(parts.flatMap(([count, say]) => (count ? say({ count: quantity.figure(count) }) : [])));
}

function tokensText({ tokens, runs_without_tokens: without }: TraceSummary): string {
  if (tokens === null) return t('No recording shows any tokens. The recipes in the manual capture them.');
  const facts = { tokens: quantity.figure(tokens), runs: quantity.runs(without) };
  return without > 0
    ? t('{tokens} tokens, without the {runs} whose recording shows none.', facts)
    : t('{tokens} tokens.', facts);
}

function totals(summary: TraceSummary): Section {
  const { assessments, median_steps: median, most_steps: most, worst_case_steps: worst } = summary;
  const outcomes = counted([
    [summary.finished, (facts) => t('{count} finished', facts)],
    [summary.forced, (facts) => t('{count} forced', facts)],
    [summary.handed_over, (facts) => t('{count} handed over by x-stop', facts)],
    [summary.paused, (facts) => t('{count} paused', facts)],
    [summary.failed, (facts) => t('{count} failed', facts)],
    [summary.cut_off, (facts) => t('{count} cut off', facts)],
    [summary.unknown, (facts) => t('{count} with no recorded end', facts)],
    [summary.off_pattern, (facts) => t('{count} off the pattern', facts)],
  ]);
  const others = counted([
    [assessments.stuck, (facts) => t('{count} stuck', facts)],
    [assessments.progressing, (facts) => t('{count} progressing', facts)],
    [assessments.unclear, (facts) => t('{count} unclear', facts)],
  ]);
  const steps =
    worst === undefined
      ? t('Steps: {median} in the median run, and {most} in the longest.', { median, most })
      : t('Steps: {median} in the median run, {most} in the longest, and {worst} in the worst case.', {
          median,
          most,
          worst,
        });
  return {
    heading: t('{runs}: {outcomes}.', { runs: quantity.runs(summary.runs), outcomes }),
    lines: [
      ...(others ? [t('Of those that did not end by themselves: {others}.', { others })] : []),
      ...(most > 0 ? [steps] : []),
      ...(most > (worst ?? most) ? [t('Some runs had a higher limit than the pattern has now.')] : []),
      tokensText(summary),
    ],
  };
}

function limitSections({ limits = [], recorded_limit: recorded, runs, off_pattern: off = 0 }: TraceSummary): Section[] {
  if (limits.length === 0 || runs === off) return [];
  const rows = limits.map(({ max_iterations: limit, finished }) => [
    String(limit),
    t('{count} of {limit}', { count: finished, limit: runs - off }),
  ]);
  return [
    {
      heading: t('Runs that would have finished under each limit:'),
      table: tableOf(['max_iterations', t('finished')], ends(rows, MOST_ROWS, ['…', ''])),
      lines: [
        ...(recorded === limits.length
          ? [t('Some runs were stopped at {limit}, so nothing is said of a higher limit.', { limit: recorded })]
          : []),
        ...(off > 0 ? [leftOutText(off)] : []),
      ],
    },
  ];
}

function judgeSections({ judges = [] }: TraceSummary): Section[] {
  return judges
    .flatMap(({ judge, passes, reasons }) => [
      {
        heading: t('The round in which {judge} let a run out of its loop:', { judge: quoted(judge) }),
        table: tableOf(
          [t('round'), t('runs')],
          ends(
            passes.map(({ round, runs }) => [String(round), String(runs)]),
            MOST_ROWS,
            ['…', ''],
          ),
        ),
        lines: [],
      },
      {
        heading: t('The commonest reasons why {judge} asked for another round:', { judge: quoted(judge) }),
        table: tableOf(
          [t('times'), t('reason')],
          reasons.map(({ reason, count }) => [String(count), shortened(reason, 100)]),
        ),
        lines: [],
      },
    ])
    .filter(({ table }) => table);
}

function nodeSections({ nodes }: TraceSummary): Section[] {
  const rows = nodes.map(({ node, runs, most_runs: most, worst_case_runs: worst, tokens, seconds }) => [
    node,
    quantity.figure(runs),
    String(most),
    worst === undefined ? '' : quantity.figure(worst),
    tokens === null ? '' : quantity.figure(tokens),
    seconds === null ? '' : quantity.duration(seconds),
  ]);
  const header = [t('node'), t('ran'), t('most in a run'), t('worst case'), t('tokens'), t('seconds')];
  const table = tableOf(header, ends(rows, MOST_ROWS, ['…', '', '', '', '', '']));
  return table ? [{ heading: t('By node, over all runs:'), table, lines: [] }] : [];
}

function fileSections({ clues, skipped, skipped_files: count }: TraceSummary): Section[] {
  return [
    {
      heading: t('The first clue of single runs:'),
      lines: clues.map(({ path, code, message }) => `${path}: ${code}: ${message}`),
    },
    {
      heading: t('Files that could not be read: {count}', { count }),
      lines: skipped.map(({ path, message }) => `${path}: ${message}`),
    },
  ].filter(({ lines }) => lines.length > 0);
}

export function summarySections(summary: TraceSummary): Section[] {
  return [
    totals(summary),
    ...[limitSections, judgeSections, nodeSections, fileSections].flatMap((sections) => sections(summary)),
  ];
}
