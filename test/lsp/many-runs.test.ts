// A folder of recorded runs in the graph panel, and in the hover on max_iterations.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ON_NODE } from '../../server/src/node/host';
import { sectionsText } from '../../server/src/trace/sections';
import { example } from '../support/engine';
import { runPanel } from '../support/run-panel';

const MANY = 'test/fixtures/runs/many';
const FILES = Object.fromEntries(
  readdirSync(MANY).map((name) => [`runs/${name}`, readFileSync(`${MANY}/${name}`, 'utf8')]),
);
const PATTERN = FILES['runs/pattern.yaml'];

/** `beforeRead` is awaited whenever a recording is opened. */
async function opened(beforeRead = async () => {}, shown: string | string[] = 'runs') {
  const reads = [];
  async function* stream(uri) {
    reads.push(uri);
    await beforeRead();
    yield* ON_NODE.disk.stream(uri);
  }
  const capabilities = { textDocument: { hover: { contentFormat: ['markdown'] } } };
  const panel = await runPanel(FILES, shown, { capabilities, host: { disk: { ...ON_NODE.disk, stream } } });
  const file = panel.open('a', PATTERN);
  return { ...panel, file, reads };
}

const figuresIn = async (file, key = 'max_iter') =>
  (await file.ask('hover', key)).contents.value.replaceAll('*', '').match(/\d+ of \d+ finished|limit [\d–]+: \d+/g) ??
  [];

test('edges have their counts, with forced exits apart, and nodes their tokens and time', async () => {
  const { picture } = await (await opened()).show();
  expect(Object.fromEntries(picture.arrows.map(({ key, labels }) => [key, labels.at(-1)]))).toEqual({
    'n0-n1': '×20',
    'n1-finalize': '×17',
    'n1-forced': '×3',
    'n1-n2': '×47',
    'n2-n1': '×47',
  });
  const details = picture.boxes.flatMap((box) => box.details);
  const tokens = details.filter((line) => line.endsWith(' tokens')).map((line) => Number.parseInt(line, 10));
  expect(tokens.reduce((sum, count) => sum + count)).toBe(83852);
  expect(details.filter((line) => /^[\d.]+ s$/.test(line))).toHaveLength(4);
});

test('the report is that of the command line, also under a lower limit, for which nothing is read again', async () => {
  const { show, file, folder, reads } = await opened();
  await show();
  reads.length = 0;
  for (const [from, to] of [
    ['description: W', 'description: w'],
    ['max_iterations: 6', 'max_iterations: 4'],
    ['max_loops: 2', 'max_loops: 3'],
  ]) {
    file.replace(from, to);
    folder.write('now.yaml', file.text());
    expect(sectionsText((await show()).sections)).toBe(folder.run('trace runs --pattern now.yaml').stdout);
  }
  expect(reads).toEqual([]);
});

test.each(['causes/same-error-at-end-of-long-message.py', 'reducer-keeps-flag.py', 'in-a-subgraph.js'])(
  'the report of the one run %s is that of the command line',
  async (name) => {
    const { show, folder } = await runPanel(
      { 'run.jsonl': readFileSync(`test/fixtures/runs/${name}.jsonl`) },
      'run.jsonl',
    );
    expect(sectionsText((await show()).sections)).toBe(folder.run('trace run.jsonl').stdout);
  },
);

test('the hover gives the cost of each lower limit, and none above the recorded one', async () => {
  const { show, file, open } = await opened();
  const other = open('b', example('review-loop'));
  expect(await figuresIn(file)).toEqual([]);
  expect((await show()).on).toBe('a');
  const figures = ['17 of 20 finished', 'limit 5–6: 0', 'limit 4: 2', 'limit 3: 4', 'limit 2: 12', 'limit 1: 14'];
  expect(await figuresIn(file)).toEqual(figures);
  expect(await figuresIn(file, 'max_loo')).toEqual([]);
  expect(await figuresIn(other)).toEqual([]);
  file.replace('max_iterations: 6', 'max_iterations: 3');
  expect(await figuresIn(file)).toEqual(figures.toSpliced(1, 2));
  file.replace('max_iterations: 3', 'max_iterations: 9');
  await show();
  expect(await figuresIn(file)).toEqual(figures);
});

test.each([
  ['the runs are closed', ({ ask }) => ask('closeRuns')],
  ['an edge changes', ({ file }) => file.replace('improve\n    to: review', 'improve\n    to: finalize')],
  ['a stop rule is added', ({ file }) => file.replace('kind: judge\n', 'kind: judge\n    x-stop: { runs: 2 }\n')],
  ['the pattern has an error', ({ file }) => file.replace('to: improve', 'to: improv')],
  [
    'the runs are taken off the pattern',
    ({ choose, show }) => {
      choose(undefined);
      return show();
    },
  ],
])('the hover has no figures once %s', async (_, change) => {
  const panel = await opened();
  await panel.show();
  await change(panel);
  expect(await figuresIn(panel.file)).toEqual([]);
});

test('without their pattern, the runs are shown on the graph that they walked', async () => {
  const { picture, sections } = await (await runPanel(FILES, 'runs')).show();
  expect(picture.arrows.flatMap(({ labels }) => labels).sort()).toEqual(['×20', '×20', '×47', '×47']);
  expect(sections[0].heading).toContain('20 runs');
});

test('several files are summed up too', async () => {
  const { show } = await opened(undefined, ['runs/run-01.py.jsonl', 'runs/run-02.py.jsonl']);
  expect((await show()).picture.summary).toBe('2 runs of release_notes');
});

test('a change in the folder is followed, and a file that cannot be read is named', async () => {
  const { show, folder } = await opened();
  await show();
  folder.write('runs/more/again.jsonl', FILES['runs/run-01.py.jsonl']);
  folder.write('runs/notes.jsonl', 'no run');
  const { picture, sections } = await show();
  expect(picture.summary).toContain('21 runs');
  expect(sections.at(-1).lines.join()).toContain('notes.jsonl');
  rmSync(folder.path('runs'), { recursive: true });
  expect(await show()).toMatchObject({ on: 'a', refusal: expect.stringContaining('cannot read runs') });
  folder.write('runs/notes.txt', '');
  expect((await show()).refusal).toContain('no .jsonl recording');
});

test('a long reading tells its progress, lets requests through, and ends when the runs are closed', async () => {
  const [sample, held] = [20, 3];
  let release = () => {};
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  // Each file seems to take a second.
  let late = 0;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + late);
  onTestFinished(() => clock.mockRestore());
  const { show, ask, file, server, reads } = await opened(async () => {
    late += 1000;
    if (reads.length === sample + held) await gate;
  });
  const answer = show();
  await vi.waitUntil(() => reads.length === sample + held, { timeout: 60_000 });
  expect(await figuresIn(file)).toEqual([]);
  expect(server.got('patternYaml/readingRuns').at(-1)).toMatchObject({ done: held - 2, total: 20 });
  await ask('closeRuns');
  release();
  expect(await answer).toHaveProperty('refusal');
  expect(reads).toHaveLength(sample + held);
});
