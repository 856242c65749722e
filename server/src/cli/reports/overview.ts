// `explain FOLDER`: one row for each pattern.
import { t } from '@vscode/l10n';
import { padded } from '../../output/columns';
import { type ExplanationFormat, json } from '../../output/formats';
import { prose, table } from '../../output/markdown';
import * as quantity from '../../wording/quantity';
import type { FileResult, Outcome } from './result';

function noteOn({ figures, valid }: FileResult): string {
  if (!figures) return t('has errors');
  const { exact, steps_without_stop: higher } = figures;
  return [
    ...(valid ? [] : [t('has errors')]),
    ...(figures.nodes_without_cost ? [t('some nodes have no x-cost')] : []),
    ...(exact ? [] : [t('upper bounds')]),
    ...(higher === undefined
      ? []
      : [t('{steps} on euleragent, which ignores x-stop', { steps: quantity.steps(higher) })]),
  ].join(' · ');
}

function rowsOf(files: readonly FileResult[]): string[][] {
  const cell = (figure: number | undefined, show = quantity.figure): string =>
    figure === undefined ? '' : show(figure);
  const rows = files.map((file) => {
    const { steps, recursion_limit: limit, attempts, cost } = file.figures ?? {};
    return [file.path, cell(steps), cell(limit), cell(attempts), cell(cost, quantity.cost), noteOn(file)];
  });
  const heading = [t('file'), t('steps'), 'recursion_limit', t('model calls'), t('cost'), t('note')];
  return [heading, ...rows].map((row) => row.filter((_, column) => rows.some((other) => other[column] !== '')));
}

export function overview({ files, unchecked }: Outcome, format: ExplanationFormat): string {
  if (format === 'json')
    return json({
      files: files.map(({ path, valid, figures }) => ({ path, valid: valid && figures !== undefined, ...figures })),
      unchecked: unchecked.length > 0 ? unchecked : undefined,
    });
  const rows = rowsOf(files);
  return `${(format === 'text' ? padded(rows) : table(rows.map((row) => row.map(prose)))).join('\n')}\n`;
}
