import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { CLI, folderWith } from '../support/cli';
import { randomPattern, withSlips } from '../support/generate';
import { startServer } from '../support/lsp';
import { forAll } from '../support/random';
import { randomEdit, randomStyle } from '../support/styles';

const SEVERITIES = [undefined, 'error', 'warning', 'info'];

/** No editor puts a cursor inside a CRLF or a surrogate pair. */
const isWhole = (text, offset) => !/^(?:\r\n|[\uD800-\uDBFF].)$/s.test(text.slice(Math.max(0, offset - 1), offset + 1));

test('after any run of edits, the editor reports what the command line reports on the saved file', async () => {
  const server = await startServer();
  const folder = folderWith();
  const inEditor = {};
  let serial = 0;
  await forAll(120, async (random) => {
    const name = `${serial++}.pattern.yaml`;
    const file = server.open(
      randomStyle(random, withSlips(random, randomPattern(random))),
      pathToFileURL(folder.path(name)).href,
    );
    for (let left = random.below(6); left > 0; left--) {
      const edit = randomEdit(random, file.text());
      if (isWhole(file.text(), edit.start) && isWhole(file.text(), edit.end) && edit.text.isWellFormed())
        file.change(edit);
      if (random.chance(0.6)) await file.diagnostics();
    }
    inEditor[name] = (await file.diagnostics()).map(({ code, severity, message, range }) => ({
      code,
      severity: SEVERITIES[severity],
      message,
      range,
    }));
    folder.write(name, file.text());
    file.close();
  });
  const { files } = JSON.parse(folder.run('validate --format json').stdout);
  expect(
    Object.fromEntries(
      files.map(({ path, diagnostics }) => [path, diagnostics.map(({ related: _, fixes: _fixes, ...rest }) => rest)]),
    ),
  ).toEqual(inEditor);
});

test('a burst of edits publishes nothing stale', async () => {
  const file = (await startServer()).open(chainOfLoops(1000));
  await file.diagnostics();
  for (let version = 2; version <= 200; version++)
    file.replace(version === 2 ? 'to: mend_0' : `to: v${version - 1}`, `to: v${version}`);
  await file.diagnostics();
  const published = file.published().slice(1);
  for (const { version, diagnostics } of published)
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining(`'v${version}'`) }]);
  const versions = published.map(({ version }) => version);
  expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
});

test('memory stays flat over 10,000 edits', async () => {
  const folder = folderWith({
    // Reports the live heap whenever the server is asked for its templates.
    'probe.cjs': `process.stdin.on('data', (data) => { if (String(data).includes('patternYaml/templates')) { gc(); require('fs').appendFileSync(__dirname + '/heap', process.memoryUsage().heapUsed + ' '); } }).pause();
      process.stdin.on('newListener', () => process.nextTick(() => process.stdin.resume()));`,
  });
  const server = await startServer({
    command: ['--expose-gc', '--require', folder.path('probe.cjs'), CLI, 'lsp', '--stdio'],
  });
  const file = server.open(chainOfLoops(13).replaceAll('Be brief', 'A prompt that is long enough to be sliced, 00000'));
  const places = [...file.text().matchAll(/00000|(?<=id: w)rite_(?=[01])/g)].map(({ index }) => index);
  for (let count = 1; count <= 10_000; count++) {
    const start = places[count % places.length];
    file.change({ start, end: start + 5, text: String(count).padStart(5, '0') });
    // Each request makes the server check that version. Waiting for each answer would only leave it idle.
    const answer = file.ask('codeLens');
    if (count % 10 === 0) await answer;
    if (count === 2000 || count === 10_000) await server.connection.sendRequest('patternYaml/templates', {});
  }
  const [early, late] = folder.read('heap').trim().split(' ').map(Number);
  expect(late - early).toBeLessThan(2 * 2 ** 20);
});
