import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { linkFor } from '../../server/src/graph/answers';
import { replay, simulate } from '../../server/src/graph/run';
import { holds } from '../../server/src/graph/verdicts';
import { offeredAnswers } from '../../server/src/output/run-report';
import { parseDocument } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/edits';
import { analyse, BOUNDED, edit, sketch } from '../support/engine';
import { randomPattern } from '../support/generate';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';
import { randomEdit } from '../support/styles';

function randomScenario(random, graph) {
  const answers = [];
  let run = simulate(graph, answers);
  while (run.waiting && random.chance(0.95)) {
    answers.push(random.pick(offeredAnswers(graph, run.waiting.vertex)).answer);
    run = simulate(graph, answers);
  }
  expect(replay(graph, answers).stepCount).toBe(run.steps.length);
  const visits = run.steps.map(({ vertex }) => vertex.id);
  return { name: `s${random.below(3)}`, answers, visits, outcome: run.outcome === 'forced' ? 'forced' : 'finished' };
}

const CHANGES = [
  (random, data) => Object.assign(random.pick(data.nodes), { system_append: `Prompt ${random.below(9)}` }),
  (random, data) => Object.assign(data.defaults, { max_iterations: 1 + random.below(4) }),
  (random, data) => Object.assign(random.pick(data.edges), { to: 'finalize' }),
  (random, data) => Object.assign(data, withStopsAndCosts(random, data)),
  (random, data) => random.pick(data['x-scenarios']).answers.pop(),
  (random, data) => random.pick(data['x-scenarios']).answers.push(random.pick(['no', 'ok', 7])),
  (_, data) => data['x-scenarios'].reverse(),
  (random, data) => data['x-scenarios'].unshift(random.pick(data['x-scenarios'])),
];

test('after any edits, the scenarios have the findings of a fresh analysis', async () => {
  const marked = ({ ruleFindings }) => ruleFindings.map(({ code, message, span }) => [code, message, span]);
  let failures = 0;
  await forAll(40, (random, show) => {
    const data = randomPattern(random, { mostSteps: 4 });
    const { graph } = analyse(JSON.stringify(data));
    data['x-scenarios'] = Array.from({ length: 3 }, () => randomScenario(random, graph));
    let analysis = analyse(stringify(data));
    for (let step = 0; step < 8; step++) {
      random.pick(CHANGES)(random, data);
      const whole = stringify(data);
      const text = random.chance(0.15) ? applyEdits(whole, [randomEdit(random, whole)]) : whole;
      show(text);
      analysis = analysis.next(parseDocument(text, analysis.document));
      expect(marked(analysis)).toEqual(marked(analyse(text)));
      failures += analysis.ruleFindings.filter(({ code }) => code === 'SCENARIO_FAILED').length;
    }
  });
  expectCoverage(failures, 50);
});

test.each([
  ['a prompt', 'kind: llm', 'kind: llm\n    system_append: Be brief', []],
  ['one scenario', 'name: first', 'name: renamed', ['renamed']],
  ['the list', 'x-scenarios:\n', 'x-scenarios:\n  - {name: new, answers: [ok]}\n', ['new']],
  ['the limit', 'max_iterations: 3', 'max_iterations: 4', ['first', 'second']],
  ['an edge', 'to: mend', 'to: write', ['first', 'second']],
])('an edit to %s replays only what it can change', (_, from, to, expected) => {
  const text = `${BOUNDED}x-scenarios:\n  - {name: first, answers: [ok]}\n  - {name: second, answers: [no]}\n`;
  const before = analyse(text);
  const after = before.next(parseDocument(edit(text, from, to), before.document));
  const replayed = new Set();
  for (const scenario of after.pattern.scenarios) {
    const { name, answers } = scenario;
    Object.defineProperty(scenario, 'answers', { get: () => replayed.add(name) && answers });
  }
  expect([after.failures, [...replayed]]).toEqual([[], expected]);
});

test('an answer takes the first edge that holds for it', () =>
  forAll(100, (random, show) => {
    const label = () =>
      random.chance(0.3)
        ? random.pick(['a', 'b'])
        : `${random.pick(['<', '<=', '>', '>=', '=='])}${random.below(5) / 4}`;
    const text = sketch(
      `j>finalize:${label()} j>finalize:a ${Array.from({ length: 4 }, () => `j>finalize:${label()}`).join(' ')}`,
    );
    show(text);
    const { graph } = analyse(text);
    const [judge] = graph.vertices;
    for (const score of [undefined, ...Array.from({ length: 9 }, (_, i) => i / 8)]) {
      const answer = { route: 'a', score };
      const first = judge.out.find(({ condition }) => holds(condition, answer) !== false);
      const found = linkFor(graph, judge, score === undefined ? 'a' : `a@${score}`);
      expect(found.fault ?? found.edge).toBe(holds(first.condition, answer) ? first.edge : 'missing-score');
    }
  }));
