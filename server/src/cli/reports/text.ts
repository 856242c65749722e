import { t } from '@vscode/l10n';
import { widthOf } from '../../output/columns';
import { visible } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { severityName } from '../../wording/severity';
import type { Paint } from '../terminal';
import type { FileResult, Outcome, Reported } from './result';

function findingText(
  path: string,
  { code, severity, message, range, excerpt, automaticFix }: Reported,
  paint: Paint,
): string {
  const [before, marked, after] = excerpt.map((part) => visible(part.replaceAll('\t', '    ')));
  const line = String(range.start.line + 1);
  const margin = ' '.repeat(line.length);
  return [
    `${paint(severity, `${severityName(severity)}[${code}]`)}: ${paint('bold', message)}`,
    `${margin}${paint('frame', '-->')} ${visible(path)}:${line}:${range.start.character + 1}`,
    paint('frame', `${margin} |`),
    `${paint('frame', `${line} |`)} ${before}${marked}${after}`.trimEnd(),
    `${paint('frame', `${margin} |`)} ${' '.repeat(widthOf(before))}${paint(severity, '^'.repeat(Math.max(1, widthOf(marked))))}`,
    ...(automaticFix
      ? [`${paint('frame', `${margin} =`)} ${t('with --fix: {title}', { title: visible(automaticFix) })}`]
      : []),
    '\n',
  ].join('\n');
}

function tally(files: readonly FileResult[]): string[] {
  const total = (of: (file: FileResult) => number): number => files.reduce((sum, file) => sum + of(file), 0);
  const [errors, warnings, fixed] = [
    total(({ counts }) => counts.error),
    total(({ counts }) => counts.warning),
    total((file) => file.fixed),
  ];
  return [
    errors > 0 ? quantity.errors(errors) : '',
    warnings > 0 ? quantity.warnings(warnings) : '',
    fixed > 0 ? t('{count} fixed', { count: fixed }) : '',
  ].filter(Boolean);
}

export function fileText(file: FileResult, paint: Paint): string {
  const [headline, ...loops] = file.facts.map(visible);
  const verdict = file.valid
    ? [paint('good', t('valid')), ...tally([file]), ...(headline ? [headline] : [])]
    : tally([file]).map((part) => paint('error', part));
  const lines = [
    `${visible(file.path)}: ${verdict.join(' · ')}`,
    ...(file.valid ? loops.map((loop) => `  ${loop}`) : []),
  ];
  return `${file.findings.map((finding) => findingText(file.path, finding, paint)).join('')}${lines.join('\n')}\n`;
}

/** `Checked 3 patterns: 2 errors, 1 warning.` */
export function totalsLine({ files, unchecked }: Outcome): string {
  const notes = [
    ...tally(files),
    ...(unchecked.length > 0 ? [t('{count} could not be checked', { count: unchecked.length })] : []),
  ];
  const patterns = quantity.patterns(files.length);
  return `${notes.length > 0 ? t('Checked {patterns}: {tally}.', { patterns, tally: notes.join(', ') }) : t('Checked {patterns}: all valid.', { patterns })}\n`;
}

export function textReport(outcome: Outcome, paint: Paint): string {
  const { files, unchecked, quiet } = outcome;
  if (quiet)
    return files.flatMap(({ path, findings }) => findings.map((one) => findingText(path, one, paint))).join('');
  const total = files.length + unchecked.length > 1 ? [totalsLine(outcome)] : [];
  const blocks = files.map((file, i) => (i > 0 && file.findings.length > 0 ? '\n' : '') + fileText(file, paint));
  return [blocks.join(''), ...total].filter(Boolean).join('\n');
}
