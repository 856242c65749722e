// Usage: npm run bench:slips
import { TextDocument } from 'vscode-languageserver-textdocument';
import { OURS, PEER, Session, URI } from './session.mjs';
import { goodPatterns, measureSlips } from './slip-rates.mjs';

const SLIPS = 1000;
/** Not that of the tests, so the figures come from slips that the product was not held to. */
const SEED = 2026;

/**
 * @typedef {import('vscode-languageserver').Diagnostic} Diagnostic
 * @param {string[]} command
 */
async function ratesOf(command) {
  const session = new Session(command);
  await session.open(goodPatterns()[0]);
  // The peer checks again when its settings arrive.
  await new Promise((done) => setTimeout(done, 2000));
  const tally = await measureSlips(
    goodPatterns(),
    SLIPS,
    async (text) => {
      const published = session.nextDiagnostics();
      await session.replaceAll(text);
      const diagnostics = /** @type {Diagnostic[]} */ (await published)
        .filter(({ severity = 1 }) => severity <= 2)
        .sort((a, b) => a.range.start.line - b.range.start.line);
      const document = TextDocument.create(URI, 'yaml', 0, text);
      const fixed = [];
      for (const diagnostic of diagnostics) {
        const params = { textDocument: { uri: URI }, range: diagnostic.range, context: { diagnostics: [diagnostic] } };
        /** @type {import('vscode-languageserver').CodeAction[] | null} */
        const actions = await session.connection.sendRequest('textDocument/codeAction', params).catch((error) => {
          // The peer fails on some broken files, and so offers no fix for them.
          if (command === OURS) throw error;
          return null;
        });
        fixed.push(...(actions ?? []).map(({ edit }) => TextDocument.applyEdits(document, edit?.changes?.[URI] ?? [])));
      }
      return { line: diagnostics[0]?.range.start.line, count: diagnostics.length, fixed };
    },
    SEED,
  );
  await session.close();
  return tally;
}

const tallies = await Promise.all([ratesOf(OURS), ratesOf(PEER)]);
/** @type {(label: string, part: keyof (typeof tallies)[0], whole: keyof (typeof tallies)[0]) => string} */
const row = (label, part, whole) =>
  `| ${label} | ${tallies.map((tally) => `${((100 * tally[part]) / tally[whole]).toFixed(1)}% of ${tally[whole]}`).join(' | ')} |`;
console.log(
  [
    '| | Pattern YAML | yaml-language-server |',
    '|---|---|---|',
    row('The slip gets an error or a warning', 'found', 'changed'),
    row('The first of them is on its line', 'onLine', 'found'),
    row('There is only one', 'alone', 'found'),
    row('A fix restores the data', 'restored', 'restorable'),
  ].join('\n'),
);
