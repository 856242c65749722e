import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { draw } from '../../server/src/ide/drawing';
import { layOutOnThisThread } from '../../server/src/library/layout';
import { exportSvg } from '../../server/src/output/picture/export';
import { analyse } from '../support/engine';
import { randomPattern, withSlips } from '../support/generate';
import { faultsIn, readDrawing } from '../support/geometry';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';

const FILES = ['examples', 'test/fixtures'].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.pattern.yaml'))
    .map((name) => `${folder}/${name}`),
);

async function drawn(text) {
  const analysis = analyse(text);
  const { picture } = draw(analysis, analysis.findings);
  return { picture, svg: await exportSvg(picture, layOutOnThisThread) };
}

const withLongNames = (text) =>
  text
    .replaceAll('redo', 'needs_another_round_with_the_legal_department_before_sending')
    .replaceAll('통과', '검토를_모두_마치고_최종_승인을_받아_통과함')
    .replaceAll('"mend"', '"mend_the_wording_for_the_house_style"');

test.each(FILES)('%s is drawn without a fault', async (path) => {
  const { svg, picture } = await drawn(readFileSync(path, 'utf8'));
  expect(faultsIn(svg, picture)).toEqual([]);
});

test.each(FILES)('%s is drawn without a fault with a warning on each node and edge', async (path) => {
  const data = parse(readFileSync(path, 'utf8'));
  for (const item of [...data.nodes, ...data.edges]) item.odd = 1;
  const { svg, picture } = await drawn(JSON.stringify(data));
  expect(faultsIn(svg, picture)).toEqual([]);
});

test('generated patterns, with and without errors, are drawn without a fault', async () => {
  const seen = new Set();
  await forAll(120, async (random, show) => {
    const plain = randomPattern(random, { mostSteps: 10, interrupts: true });
    const data = random.chance(0.3) ? withStopsAndCosts(random, plain) : plain;
    const short = JSON.stringify(random.chance(0.25) ? withSlips(random, data) : data);
    const text = random.chance(0.5) ? withLongNames(short) : short;
    show(text);
    const { svg, picture } = await drawn(text);
    expect(faultsIn(svg, picture)).toEqual([]);
    const { arrows, boxes } = picture;
    if (arrows.some(({ from, to }) => from === to)) seen.add('self-loop');
    if (arrows.some(({ labels }) => labels.length > 1)) seen.add('two routes to one target');
    if (arrows.some(({ labels }) => /[가-힣_]{20}/.test(labels.join()))) seen.add('long Korean label');
    if (arrows.some(({ mark }) => mark)) seen.add('finding');
    if (boxes.some(({ branches, loop }) => branches && loop)) seen.add('group in a loop');
    if (svg.includes('stub" data-key')) seen.add('short forced exit');
  });
  expectCoverage(seen.size, 5);
});

test.each([
  ['a new description', (data) => Object.assign(data, { description: 'Other words' })],
  ['a limit of 10', (data) => Object.assign(data.defaults, { max_iterations: 10 })],
  ['a limit of 1', (data) => Object.assign(data.defaults, { max_iterations: 1 })],
  ['a warning on each edge', (data) => data.edges.map((edge) => Object.assign(edge, { odd: 1 }))],
  ['nodes in another order', (data) => data.nodes.push(...data.nodes.splice(1).reverse())],
  ['edges in another order', (data) => data.edges.unshift(...data.edges.splice(9, 5).reverse())],
])('%s moves nothing', async (_, change) => {
  const places = async (data) => {
    const { boxes, arrows } = readDrawing((await drawn(JSON.stringify(data))).svg);
    return JSON.stringify([boxes.map(({ shape }) => shape), arrows.map(({ points, label }) => [points, label])]);
  };
  const data = parse(readFileSync('test/fixtures/fifteen-nodes.pattern.yaml', 'utf8'));
  const before = await places(data);
  change(data);
  expect(await places(data)).toBe(before);
});
