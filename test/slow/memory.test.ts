import { expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { longRecording } from '../../bench/recordings.mjs';
import { CLI, folderWith } from '../support/cli';
import { startServer } from '../support/lsp';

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

test('a history is not kept in memory', () => {
  const folder = folderWith({ 'run.jsonl': [...longRecording(60e6, true)].join('') });
  expect(folder.exec(process.execPath, ['--max-old-space-size=40', CLI, 'trace', 'run.jsonl'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Cycle of agent and tools'),
  });
});
