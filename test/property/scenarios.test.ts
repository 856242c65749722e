import { expect, test } from 'vitest';
import { allGoals, goalsMet } from '../../server/src/graph/coverage';
import { simulate } from '../../server/src/graph/run';
import { completions } from '../../server/src/ide/completion/complete';
import { rename } from '../../server/src/ide/rename';
import { coverWithScenarios } from '../../server/src/ide/scenarios';
import { offeredAnswers } from '../../server/src/output/run-report';
import { applyEdits } from '../../server/src/syntax/edits';
import { analyse, atCursor, BOUNDED, edit, example, fixed, marks, sketch } from '../support/engine';
import { randomPattern } from '../support/generate';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';
import { randomStyle } from '../support/styles';

function covered(text) {
  const { document, worstCase } = analyse(text);
  const { edits = [], note } = coverWithScenarios(document, worstCase);
  return { text: applyEdits(text, edits), note };
}

/** All that any run meets, by trying every answer in every state. */
function reachableGoals(graph) {
  const [met, seen] = [new Set(), new Set()];
  for (const queue = [[]]; queue.length > 0; ) {
    const answers = queue.pop();
    const { steps, waiting } = simulate(graph, answers);
    for (const goal of goalsMet(steps)) met.add(goal);
    const state = `${waiting?.vertex.id} ${steps
      .filter(({ count }) => count)
      .map(({ vertex }) => vertex.id)
      .sort()}`;
    if (!waiting || seen.has(state)) continue;
    seen.add(state);
    queue.push(...offeredAnswers(graph, waiting.vertex).map(({ answer }) => [...answers, answer]));
  }
  return met;
}

const failures = (text) => marks(text).filter((mark) => /^(?:SCENARIO|IGNORED)/.test(mark));

test('the added scenarios pass, and take every edge and forced exit that any run takes', () =>
  forAll(200, (random, show) => {
    const plain = randomPattern(random);
    const before = randomStyle(random, random.chance(0.4) ? withStopsAndCosts(random, plain) : plain);
    show(before);
    const { text, note } = covered(before);
    const { graph, pattern } = analyse(text);
    const met = new Set(pattern.scenarios.flatMap(({ answers }) => goalsMet(simulate(graph, answers).steps)));
    expect([failures(text), met.size]).toEqual([[], reachableGoals(graph).size]);
    expect(note === undefined).toBe(met.size === allGoals(graph).length);
    expect(covered(text).text).toBe(text);
  }));

test('after a change to the pattern, accepting the new paths leaves no failure', async () => {
  let accepted = 0;
  await forAll(100, (random, show) => {
    const data = JSON.parse(covered(JSON.stringify(randomPattern(random))).text);
    data.defaults.max_iterations = 1 + random.below(4);
    random.pick(data.edges).to = 'finalize';
    let text = JSON.stringify(data);
    show(text);
    if (!analyse(text).worstCase) return;
    for (let left = failures(text).length; left > 0; left--, accepted++)
      text = fixed(text, 'SCENARIO_FAILED', 'Accept');
    expect(failures(text)).toEqual([]);
  });
  expectCoverage(accepted, 30);
});

test('the set is small, and names a group by its id', () => {
  const { scenarios } = analyse(covered(example('parallel-research')).text).pattern;
  expect(scenarios.map(({ name, outcome }) => `${name}: ${outcome}`)).toEqual([
    'assess answers complete: finished',
    'assess reaches its limit: forced',
  ]);
  expect(scenarios[0].visits.slice(0, 3)).toEqual(['scope', 'gather', 'summarise']);
});

const TWO_JUDGES = `${sketch('a>j j>k:ok j>a:redo k>finalize:ok k>a:redo')}x-scenarios:\n  - {name: s, answers: [ok, redo, ok, ok], visits: [a, j, k, a, j, k, finalize]}\n`;

test.each([
  ['[ok, redo, o‸k, ok]', 'answers: [pass, redo, pass, ok]'],
  ['[ok, redo, ok, o‸k]', 'answers: [ok, redo, ok, pass]'],
])("a route is renamed in its own judge's answers, from %s", (answers, expected) => {
  const { analysis, offset, text } = atCursor(edit(TWO_JUDGES, '[ok, redo, ok, ok]', answers));
  const renamed = applyEdits(text, rename(analysis, offset, 'pass'));
  expect([renamed.includes(expected), marks(renamed)]).toEqual([true, []]);
});

test('a node is renamed in the visits', () => {
  const { analysis, offset, text } = atCursor(edit(TWO_JUDGES, 'id: k', 'id: ‸k'));
  expect(applyEdits(text, rename(analysis, offset, 'grade'))).toContain('visits: [a, j, grade, a, j, grade, finalize]');
});

test.each([
  ['answers: [redo, ‸]', ['ok', 'redo']],
  ['answers: [ok, ‸]', []],
  ['answers: [redo, ok]\n    visits: [write, check, ‸]', ['mend', 'write', 'check', 'finalize']],
  ['answers: []\n    outcome: ‸', ['finished', 'forced']],
  ['‸', ['answers', 'visits', 'outcome']],
])('completion at %j', (written, labels) => {
  const { analysis, offset } = atCursor(`${BOUNDED}x-scenarios:\n  - name: s\n    ${written}\n`);
  expect(completions(analysis, offset).items.map(({ label }) => label)).toEqual(labels);
});
