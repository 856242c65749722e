import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** @type {Record<string, string>} Packages that ship no licence text, and one of the same licence and holder that does. */
const SAME_LICENCE = { '@vscode/l10n': 'node_modules/vscode-jsonrpc' };

/**
 * Writes the licence of each package that went into a bundle.
 * @param {import('esbuild').Metafile[]} metafiles
 */
export function writeNotices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.keys(output.inputs)),
  );
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((own) => {
    const { name, version, license } = JSON.parse(readFileSync(`${own}/package.json`, 'utf8'));
    const folder = SAME_LICENCE[name] ?? own;
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    // Some packages have their licence only at the end of their README.
    const text = file
      ? readFileSync(`${folder}/${file}`, 'utf8')
      : /^(?:#+ )?Licen[cs]e.*\n(?:-+\n)?([\s\S]+)/m.exec(readFileSync(`${folder}/README.md`, 'utf8'))?.[1];
    if (!text) throw new Error(`${name} is bundled, and has no licence text to pass on.`);
    return `## ${name} ${version} (${license})\n\n${text.trim()}\n`;
  });
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.md',
    ['# Packages bundled in Pattern YAML\n', ...new Set(notices.sort())].join('\n'),
  );
}
