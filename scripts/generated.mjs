// The files that are kept in the repository and derived from the source. A test fails if one is out of date.
import { readdirSync, readFileSync } from 'node:fs';
import { getL10nJson } from '@vscode/l10n-dev';

export function sourceFiles() {
  return ['server/src', 'client']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.ts'))
    .sort();
}

/**
 * @param {string} findings the manual of all findings
 * @returns {Promise<Record<string, string>>}
 */
export async function generatedFiles(findings) {
  const json = (/** @type {unknown} */ data) => `${JSON.stringify(data, undefined, 2)}\n`;
  // The extractor knows only the form `l10n.t(…)`, and takes a tenth of a second for each import that it meets.
  const bodies = sourceFiles().map((path) => readFileSync(path, 'utf8').replace(/^(?:import [^;]*;|#!.*)$/gm, ''));
  const contents = `import { l10n } from 'vscode';\n${bodies.join('\n').replace(/(?<![\w.\\])t\(/g, 'l10n.t(')}`;
  const messages = await getL10nJson([{ extension: '.ts', contents }]);
  for (const name of ['pattern', 'config']) {
    JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8'), (key, value) => {
      if (key === 'description' && typeof value === 'string') messages[value] = value;
      return value;
    });
  }
  const schema = JSON.parse(readFileSync('schemas/config.schema.json', 'utf8'));
  schema.properties.rules.propertyNames.enum = findings.match(/(?<=^## )\w+$/gm);
  return {
    'docs/findings.md': findings,
    'l10n/bundle.l10n.json': json(Object.fromEntries(Object.entries(messages).sort(([a], [b]) => (a < b ? -1 : 1)))),
    'schemas/config.schema.json': json(schema),
  };
}
