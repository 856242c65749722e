import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { lenses } from '../../server/src/ide/code-lens';
import { completions } from '../../server/src/ide/completion/complete';
import { draw } from '../../server/src/ide/drawing';
import { hover } from '../../server/src/ide/hover';
import { rename } from '../../server/src/ide/rename';
import { viewRun } from '../../server/src/ide/stepping';
import { explanationData } from '../../server/src/output/explain';
import { applyEdits } from '../../server/src/syntax/edits';
import { allFixed, analyse, atCursor, edit, example, fixed, marks, sketch } from '../support/engine';

const ESCALATE = example('escalate');
const loop = (j, a = 'x-own: 1') => sketch('s>a a>j j>a:redo j>finalize:ok', { extra: { a, j } });
const at = (from, to) => atCursor(edit(ESCALATE, from, to));

test.each(['x-stop: never', 'x-stop: [runs]', 'x-cost: free', 'x-cost: {eur: 0}', 'x-cost: .inf'])(
  '%s gets one warning, changes no figure, and fits the published schema',
  (written) => {
    const { worstCase, pattern } = analyse(loop(written));
    expect(marks(loop(written))).toEqual([expect.stringMatching(/^IGNORED_EXTENSION/)]);
    expect(explanationData(worstCase)).toEqual(explanationData(analyse(loop('x-own: 1')).worstCase));
    expect(
      new Ajv({ strict: false }).validate(
        JSON.parse(readFileSync('schemas/pattern.schema.json', 'utf8')),
        pattern.data,
      ),
    ).toBe(true);
  },
);

test.each([
  ['{runs: 1, repeat: 2}', '{runs: 1, repeats: 2}'],
  ['{runs: two}', '{runs: 2}'],
  ['{runs: 1, why: cost}', '{runs: 1, x-why: cost}'],
  ['{runs: 1, then: {page: me}}', '{runs: 1, x-then: {page: me}}'],
])('x-stop: %s is an error, with a fix', (written, mended) => {
  const text = loop(`x-stop: ${written}`);
  expect([marks(text), analyse(text).worstCase]).toEqual([[expect.stringMatching(/^INVALID_STOP/)], undefined]);
  expect(fixed(text, 'INVALID_STOP')).toBe(loop(`x-stop: ${mended}`));
  expect(marks(loop(`x-stop: ${mended}`))).toEqual([]);
});

test('a tool is no model call: a ReAct loop makes 8, not 15', () => {
  const react = (tools) =>
    analyse(sketch('agent>tools:call agent>finalize:done tools>agent', { limit: 8, extra: { tools } }));
  expect([react('x-own: 1').worstCase.attempts, react('x-cost: 0').worstCase.attempts]).toEqual([15, 8]);
});

test('costs add up without binary noise, also over a billion rounds', () => {
  const text = loop('x-cost: 0', 'x-cost: 0.1');
  expect(analyse(text).worstCase.cost).toBe(0.3);
  expect(analyse(edit(text, ': 3}', ': 1000000000}')).worstCase.costs).toEqual([0, 100_000_000, 0]);
});

test('a budget is met exactly, and its fix is the largest limit that fits both settings', () => {
  const over = (settings) => analyse(ESCALATE, settings).findings.map((finding) => finding.fixes()[0].title);
  expect(over({ maxCost: 35, maxModelCalls: 13 })).toEqual([]);
  expect(over({ maxCost: 34.9 })).toEqual(['Set max_iterations and x-stop.runs to 3, the largest that fits']);
  expect(over({ maxCost: 34.9, maxModelCalls: 9 })).toEqual([
    'Set max_iterations and x-stop.runs to 2, the largest that fits',
  ]);
});

test('then mends a forced exit that skips the result, but not in fix-all', () => {
  const text = sketch('s>a a>j j>a:redo j>w:ok w>finalize', { extra: { w: 'artifacts: {primary: out.md}' } });
  expect([marks(text), allFixed(text)]).toEqual([['FORCED_EXIT_SKIPS_RESULT out.md'], text]);
  expect(marks(fixed(text, 'FORCED_EXIT_SKIPS_RESULT'))).toEqual([]);
});

test('an edit of a stop rule alone renews the figures', () => {
  const first = analyse(loop('x-stop: {runs: 2}'));
  const steps = [first.worstCase.steps, first.next(analyse(loop('x-stop: {runs: 1}')).document).worstCase.steps];
  expect(steps).toEqual([6, 4]);
});

test('the lens, the picture and the stepper show the rule', () => {
  const analysis = analyse(ESCALATE);
  expect(lenses(analysis).map(({ title }) => title)).toEqual([
    'worst case 15 steps · recursion_limit 16',
    'Show Graph',
    'Simulate',
    '21 steps on euleragent',
  ]);
  const { arrows, boxes } = draw(analysis, []).picture;
  const arrow = arrows.find(({ kind }) => kind === 'forced');
  expect([boxes.find(({ key }) => key === arrow.to).title, arrow.labels[0]]).toEqual(['ask_person', 'stuck on run 4']);
  expect(viewRun(analysis.worstCase, 'worst').steps.at(-3)).toMatchObject({ arrow: arrow.key, count: '4 of 4' });
});

test.each([
  [
    'runs: 4',
    'ru‸ns: 4',
    /euleragent ignores it.*One more round adds 3 steps and 3 model calls, and costs \*\*8.5\*\*/s,
  ],
  [
    'max_iterations: 6',
    'max_iter‸ations: 6',
    /generated code, .*4 times.*15 steps.*would not raise.*\n\nOn euleragent.*6 times.*21 steps.*adds 3 steps/,
  ],
  ['max_loops: 2', 'max_lo‸ops: 2', /generated code, .*8 attempts.*\n\nOn euleragent.*12 attempts/],
  ['then: stuck', 'then: st‸uck', /a route of `verify`, which leads to `ask_person`/],
  ['x-cost: 4', 'x-co‸st: 4', /cost of one attempt/],
])('the hover on %s', (from, to, expected) => {
  const { analysis, offset } = at(from, to);
  expect(hover(analysis, offset, '').markdown).toMatch(expected);
});

test.each([
  ['then: stuck', 'then: ‸', ['green', 'stuck']],
  ['      repeats: 2\n      seconds: 1500\n', '      ‸\n', ['repeats', 'seconds']],
])('completion in place of %s', (from, to, labels) => {
  const { analysis, offset } = at(from, to);
  expect(completions(analysis, offset).items.map(({ label }) => label)).toEqual(labels);
});

test.each(['then: st‸uck', 'then: "st‸uck@0.5"'])('a route is renamed from %s', (written) => {
  const { analysis, offset, text } = at('then: stuck', written);
  expect(applyEdits(text, rename(analysis, offset, 'help'))).toBe(text.replaceAll('stuck', 'help'));
});

test('then with the name of a node is changed to the answer that leads there', () =>
  expect(fixed(edit(ESCALATE, 'then: stuck', 'then: ask_person'), 'INVALID_STOP')).toBe(ESCALATE));
