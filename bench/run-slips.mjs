// Usage: npm run bench:slips [-- FOLDER]
// FOLDER has slips from elsewhere, and an expected.json that names the `meant` file of each.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { OURS, PEER, Session, URI } from './session.mjs';
import { goodPatterns, measureSlips, noOutcomes, outcomeOf } from './slip-rates.mjs';

const SLIPS = 1000;
/** Not that of the tests, so the figures come from slips that the product was not held to. */
const SEED = 2026;

/**
 * @typedef {import('vscode-languageserver').Diagnostic} Diagnostic
 * @typedef {import('./slip-rates.mjs').Check} Check
 * @param {Session} session
 * @param {boolean} mayFail The peer fails on some broken files, and so offers no fix for them.
 * @returns {Check}
 */
const checkWith = (session, mayFail) => async (text) => {
  const published = session.nextDiagnostics();
  await session.replaceAll(text);
  const diagnostics = /** @type {Diagnostic[]} */ (await published)
    .filter(({ severity = 1 }) => severity <= 2)
    .sort((a, b) => a.range.start.line - b.range.start.line);
  const document = TextDocument.create(URI, 'yaml', 0, text);
  const findings = [];
  for (const diagnostic of diagnostics) {
    const params = { textDocument: { uri: URI }, range: diagnostic.range, context: { diagnostics: [diagnostic] } };
    /** @type {import('vscode-languageserver').CodeAction[] | null} */
    const actions = await session.connection.sendRequest('textDocument/codeAction', params).catch((error) => {
      if (!mayFail) throw error;
      return null;
    });
    const fixes = (actions ?? []).flatMap(({ edit, isPreferred = false }) =>
      edit ? [{ after: TextDocument.applyEdits(document, edit.changes?.[URI] ?? []), preferred: isPreferred }] : [],
    );
    findings.push({ line: diagnostic.range.start.line, fixes });
  }
  return findings;
};

/**
 * @template T
 * @param {(check: Check) => Promise<T>} measure
 */
function onBothServers(measure) {
  return Promise.all(
    [OURS, PEER].map(async (command) => {
      const session = new Session(command);
      await session.open(goodPatterns()[0]);
      // The peer checks again when its settings arrive.
      await new Promise((done) => setTimeout(done, 2000));
      const result = await measure(checkWith(session, command === PEER));
      await session.close();
      return result;
    }),
  );
}

/** @type {(folder: string, check: Check) => Promise<ReturnType<typeof noOutcomes>>} */
async function measureFolder(folder, check) {
  const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8');
  const outcomes = noOutcomes();
  for (const [name, { meant = 'meant.yaml' }] of Object.entries(JSON.parse(read('expected.json'))))
    outcomes[await outcomeOf(await check(read(name)), read(meant), check)]++;
  return outcomes;
}

/** @type {(label: string, shares: [part: number, whole: number][]) => string} */
const row = (label, shares) =>
  `| ${label} | ${shares.map(([part, whole]) => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`).join(' | ')} |`;

/** @type {(prefix: string, servers: ReturnType<typeof noOutcomes>[]) => string[]} */
const outcomeRows = (prefix, servers) =>
  /** @type {const} */ (['restored', 'nothing', 'wrong', 'silentlyWrong']).map((outcome) =>
    row(
      `${prefix}: ${outcome.replace('W', ' w')}`,
      servers.map((counts) => [counts[outcome], Object.values(counts).reduce((sum, count) => sum + count)]),
    ),
  );

async function generatedRows() {
  const tallies = await onBothServers((check) => measureSlips(goodPatterns(), SLIPS, check, SEED));
  return [
    row(
      'The slip gets an error or a warning',
      tallies.map(({ found, changed }) => [found, changed]),
    ),
    row(
      'The first of them is on its line',
      tallies.map(({ onLine, found }) => [onLine, found]),
    ),
    row(
      'There is only one',
      tallies.map(({ alone, found }) => [alone, found]),
    ),
    ...outcomeRows(
      'Auto Fix',
      tallies.map(({ kept }) => kept),
    ),
    ...outcomeRows(
      'After a deleted line',
      tallies.map(({ lost }) => lost),
    ),
  ];
}

const [folder] = process.argv.slice(2);
const rows = folder
  ? outcomeRows('Auto Fix', await onBothServers((check) => measureFolder(folder, check)))
  : await generatedRows();
console.log(['| | Pattern YAML | yaml-language-server |', '|---|---|---|', ...rows].join('\n'));
