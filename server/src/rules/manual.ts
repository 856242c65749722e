import { t } from '@vscode/l10n';
import { severityName } from '../wording/severity';
import type { Rule } from './rule';

const LEFT_OUT = {
  id: ' example',
  version: ' 1',
  category: ' example',
  description: ' An example',
  nodes: ' [{id: write, kind: llm}]',
  edges: ' [{from: write, to: finalize}]',
  finalize: ' {}',
};

const examplesNote = (): string =>
  t(
    'Examples show only the keys that matter. Where they leave out `nodes` or `edges`, there is one node, `write`, with an edge to `finalize`.',
  );

export function exampleOf(rule: Rule, which: 'bad' | 'good'): string {
  const lines = rule
    .manual()
    .example.split('\n')
    .filter((line) => line !== '' && line[0] !== (which === 'bad' ? '+' : '-'));
  return lines.map((line) => `${line.slice(1)}\n`).join('');
}

/** An example as a whole file. */
export function completed(example: string): string {
  const absent = Object.entries(LEFT_OUT).filter(([key]) => !new RegExp(`^${key}:`, 'm').test(example));
  return example + absent.map(([key, value]) => `${key}:${value}\n`).join('');
}

function manualEntry(rule: Rule, heading = '#'): string {
  const { what, why, fix, settings } = rule.manual();
  const example = (title: string, which: 'bad' | 'good'): string =>
    `${title}\n\n\`\`\`yaml\n${exampleOf(rule, which)}\`\`\``;
  return [
    `${heading} ${rule.code}`,
    `**${severityName(rule.severity)}**: ${what}`,
    why,
    example(
      settings ? t('Bad, with the settings `{settings}`:', { settings: JSON.stringify(settings) }) : t('Bad:'),
      'bad',
    ),
    example(t('Good:'), 'good'),
    `${t('**Fix:** {fix}', { fix })}\n`,
  ].join('\n\n');
}

export function manualOfAll(rules: readonly Rule[]): string {
  const rows = rules.map(
    ({ code, severity, manual }) =>
      `| [${code}](#${code.toLowerCase()}) | ${severityName(severity)} | ${manual().what.replaceAll('|', '\\|')} |`,
  );
  return [
    `# ${t('Findings')}\n`,
    '<!-- Generated from server/src/rules/checks by `npm run generate`. -->\n',
    t(
      'One cause gives one finding, and analysis goes on past errors elsewhere in the file. `pattern-yaml rule CODE` prints an entry; in the editor, the code of a finding links to it. At most 1,000 findings of a file are shown, errors first, followed by a note that says how many are left out.',
    ),
    '',
    `${examplesNote()}\n`,
    [t('| Code | Level | What |'), '|---|---|---|', ...rows, ''].join('\n'),
    ...rules.map((rule) => manualEntry(rule, '##')),
  ].join('\n');
}

/** One entry, to be read by itself. */
export function manualPage(rule: Rule): string {
  return `${manualEntry(rule)}\n${examplesNote()}\n`;
}
