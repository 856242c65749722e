import { expect, test } from 'vitest';
import { draw, exportPicture } from '../../server/src/ide/drawing';
import { layOutOnThisThread } from '../../server/src/library/layout';
import { wrapped } from '../../server/src/output/picture/measure';
import { analyse, BOUNDED, edit, example, UNBOUNDED } from '../support/engine';

const pictureOf = (text) => draw(analyse(text), analyse(text).findings).picture;
const exported = async (text, format) =>
  (await exportPicture(analyse(text), analyse(text).findings, format, layOutOnThisThread)).text;

test('it has the entry, the loop with its bound, routes, approvals and the forced exit', () => {
  const { boxes, arrows, loops, summary } = pictureOf(example('code-repair'));
  const title = (key) => boxes.find((box) => box.key === key).title;
  expect(arrows.map(({ from, to, kind, labels }) => `${title(from)} ${title(to)} ${kind} ${labels}`.trim())).toEqual([
    'start reproduce plain',
    'reproduce verify plain',
    'verify finalize plain green',
    'verify patch loop red',
    'verify look_up loop stuck',
    'verify finalize forced forced on run 4',
    'patch verify loop',
    'look_up patch loop approvals resolved',
  ]);
  expect(boxes.filter(({ human }) => human)).toMatchObject([{ title: 'look_up', details: ['approval: web.search'] }]);
  expect([summary, loops]).toEqual([
    'worst case 12 steps · recursion_limit 13',
    [{ key: 'loop0', bounded: true, caption: 'loop · max 4' }],
  ]);
});

test('a file with errors is drawn with marks, and one that cannot be read is not', () => {
  const { boxes, arrows, loops } = pictureOf(
    edit(edit(UNBOUNDED, 'to: finalize', 'to: finalise'), 'id: mend', 'id: mend\n    odd: 1'),
  );
  expect(loops).toMatchObject([{ bounded: false }]);
  expect(arrows.flatMap(({ mark }) => mark?.messages[0].split(':')[0] ?? [])).toEqual([
    'UNKNOWN_NODE',
    'UNBOUNDED_CYCLE',
  ]);
  expect(boxes.filter(({ mark, kind }) => mark || kind === 'missing')).toMatchObject([
    { title: 'mend', mark: { severity: 'warning' } },
    { title: 'finalise' },
  ]);
  expect(pictureOf(edit(BOUNDED, 'redo]', 'redo'))).toBeUndefined();
});

test('names stay text in SVG and Mermaid', async () => {
  const name = JSON.stringify('"]) --> x <script>&`%%{init}\n\u0001');
  const text = edit(BOUNDED.replaceAll('mend', name), 'id: t', `id: ${name}`);
  const svg = await exported(text, 'svg');
  expect(new Set(svg.match(/<\w+/g))).toEqual(new Set(['<svg', '<style', '<rect', '<g', '<text', '<title', '<path']));
  expect(svg).not.toMatch(/&(?!#\d+;)|[^\n -\uFFFD]/);
  const mermaid = await exported(text, 'mermaid');
  expect(mermaid).not.toMatch(/<script|`|%%\{|& /);
  expect(mermaid.split('\n')).toHaveLength((await exported(BOUNDED, 'mermaid')).split('\n').length);
});

test("a group's branches stand side by side in Mermaid", async () => {
  expect(await exported(example('parallel-research'), 'mermaid')).toMatch(/in parallel"\]\n +direction TB\n/);
});

test('long labels wrap by their width, and are cut after three lines', () => {
  expect(wrapped('polish_wording_for_the_house_style')).toEqual(['polish_wording_for_the_', 'house_style']);
  expect(wrapped('가'.repeat(50))).toEqual(['가'.repeat(13), '가'.repeat(13), `${'가'.repeat(13)}…`]);
});

test('a name that Mermaid would take for a direction is escaped', async () => {
  const text = BOUNDED.replace('== redo', "== 'direction LR'").replace('redo]', 'direction LR]');
  const mermaid = await exported(text, 'mermaid');
  expect(mermaid).toContain('-->|"direction#32;LR"|');
  expect(mermaid).not.toMatch(/direction\s+LR/);
});
