import { createReadStream } from 'node:fs';
import { expect, test } from 'vitest';
import { nodesOf, routesOf } from '../../server/src/graph/graph';
import { simulate } from '../../server/src/graph/run';
import { Summary } from '../../server/src/trace/many/summary';
import { readRecording } from '../../server/src/trace/read';
import { replay } from '../../server/src/trace/replay';
import { analyse } from '../support/engine';
import { randomPattern } from '../support/generate';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';
import { newFolder, performer, verdict } from './perform';
import { expectSameAsSimulated } from './suite';

function randomAnswers(random, graph) {
  const answers = [];
  for (let run = simulate(graph, answers); run.waiting; run = simulate(graph, answers)) {
    answers.push(`${random.pick(routesOf(graph, run.waiting.vertex))}@${random.pick([0, 0.25, 0.3, 0.5, 0.75, 1])}`);
  }
  return answers;
}

/** Half of them have stop rules. */
function randomText(random, options) {
  const data = randomPattern(random, options);
  return JSON.stringify(random.chance(0.5) ? withStopsAndCosts(random, data) : data);
}

/** One of the ways in which a program may hold the graph, pause it and answer it. */
function randomWayIn(random, graph) {
  const way = random.pick([{}, { bound: true }, { depth: 1 }, { depth: 2 }, { pauses: {} }]);
  const judges = graph.vertices.filter(({ kind }) => kind === 'judge');
  const has = (key) => (judge) => nodesOf(graph, judge)[0][key];
  const isBefore = way.pauses ? () => true : has('interruptBefore');
  if (way.pauses) way.pauses.before = judges.map(({ id }) => id);
  if (random.chance(0.3)) return way;
  // Between a pause after one judge and a pause before the next, only updateState can say who is meant.
  const unclear = judges
    .filter(has('interruptAfter'))
    .flatMap((from) => from.out.map(({ to }) => ({ from, to })))
    .filter(({ from, to }) => to !== from && to.kind === 'judge' && isBefore(to));
  const person = judges.filter((judge) => isBefore(judge) && !unclear.some(({ to }) => to === judge));
  const override = judges.filter((judge) => !unclear.some(({ from }) => from === judge));
  return { ...way, byResume: { person: person.map(({ id }) => id), override: override.map(({ id }) => id) } };
}

/** What the code of random patterns must do in either language. */
export function testRandomPatterns(language) {
  const { perform } = performer(language);

  async function randomJobs(count, options, runsOf) {
    const jobs = [];
    await forAll(count, (random) => {
      const text = randomText(random, options);
      const { graph, worstCase } = analyse(text);
      jobs.push({
        text,
        checkpointer: options.interrupts,
        runs: runsOf(() => randomAnswers(random, graph), worstCase),
      });
    });
    const results = await perform(jobs);
    return jobs.map(({ text, runs }, i) => ({ graph: analyse(text).graph, runs, results: results[i] }));
  }

  test('it visits the nodes that simulate does; the witness fits the stated limit, and not one less', async () => {
    const jobs = await randomJobs(80, {}, (answers, { witness, recursionLimit }) => [
      { answers: answers() },
      { answers: answers() },
      { answers: witness },
      { answers: witness, limit: recursionLimit },
      { answers: witness, limit: recursionLimit - 1 },
    ]);
    for (const { graph, runs, results } of jobs) {
      for (const i of [0, 1, 2, 3]) expectSameAsSimulated(graph, runs[i].answers, results[i]);
      expect(results[4].error).toMatch(/^GraphRecursionError/);
    }
    const stops = jobs.flatMap(({ results }) => results[2].state.__verdicts__.filter(({ stopped }) => stopped));
    expectCoverage(new Set(stops.map(({ forced }) => forced)).size, 1);
  });

  test('the guard holds across interrupts and resumes, and starts afresh on a used thread, even one left in mid-run', async () => {
    const jobs = await randomJobs(50, { interrupts: true }, (answers, { witness }) => [
      { answers: witness },
      { answers: answers() },
      { answers: witness, resumes: 2 },
      { answers: witness },
    ]);
    for (const { graph, runs, results } of jobs) {
      for (const i of [0, 1, 3]) expectSameAsSimulated(graph, runs[i].answers, results[i]);
    }
    expectCoverage(jobs.filter(({ results }) => results[0].pauses > 2).length, 5);
  });

  test("people's answers, overrides and edits lead where the same answers do in simulate, by every way in", async () => {
    const jobs = [];
    await forAll(60, (random) => {
      const text = randomText(random, { interrupts: true });
      const { graph, worstCase } = analyse(text);
      // An answer for a judge that leads to itself is its next one, and so overrides nothing.
      const overridable = graph.vertices.filter(
        (vertex) =>
          vertex.kind === 'judge' &&
          nodesOf(graph, vertex)[0].interruptAfter &&
          vertex.out.every(({ to }) => to !== vertex),
      );
      const given = [worstCase.witness, randomAnswers(random, graph), worstCase.witness];
      jobs.push({
        text,
        given,
        ...randomWayIn(random, graph),
        checkpointer: true,
        decoys: Object.fromEntries(
          overridable.map((judge) => [judge.id, { route: routesOf(graph, judge)[0], score: 0.5 }]),
        ),
        runs: given.map((answers) => ({
          answers: answers.map((answer) => ({
            ...verdict(answer),
            by: random.pick(['handler', 'person', 'override']),
          })),
          edits: { task: 'edited' },
        })),
      });
    });
    const results = await perform(jobs);
    for (const [i, { text, given }] of jobs.entries())
      for (const [run, answers] of given.entries())
        expectSameAsSimulated(analyse(text).graph, answers, results[i][run]);
    expectCoverage(jobs.filter(({ decoys }) => Object.keys(decoys).length > 0).length, 5);
    expectCoverage(results.filter(([{ state }]) => state.task === 'edited').length, 5);
  });

  test("trace follows generated code through its pattern, with pauses, people's answers and stop rules", async () => {
    const folder = newFolder();
    const jobs = [];
    await forAll(60, (random) => {
      const text = randomText(random, { interrupts: true });
      const given = randomAnswers(random, analyse(text).graph);
      const answers = given.map((answer) => ({
        ...verdict(answer),
        by: random.pick(['handler', 'person', 'person']),
      }));
      jobs.push({
        text,
        given,
        checkpointer: true,
        runs: [{ answers, record: folder.path(`${jobs.length}.jsonl`) }],
      });
    });
    await perform(jobs);
    let byPeople = 0;
    for (const { text, given, runs } of jobs) {
      const { worstCase, graph } = analyse(text);
      const recording = await readRecording(createReadStream(runs[0].record));
      const { steps, answers, clue } = replay(worstCase, recording);
      const path = (some) => some.map(({ vertex }) => vertex.id);
      expect([clue, path(steps), path(simulate(graph, answers).steps)], text).toEqual([
        undefined,
        ...Array(2).fill(path(simulate(graph, given).steps)),
      ]);
      const summary = new Summary(worstCase);
      summary.add('run', recording);
      for (const { max_iterations: limit, finished } of summary.data().limits) {
        const lower = simulate({ ...graph, pattern: { ...graph.pattern, maxIterations: limit } }, given);
        const isSame =
          lower.outcome === 'finished' &&
          ![...steps, ...lower.steps].some(({ exit }) => exit) &&
          `${path(lower.steps)}` === `${path(steps)}`;
        expect(finished, `${limit}\n${text}`).toBe(Number(isSame));
      }
      byPeople += steps.filter(({ recorded }) => !recorded).length;
    }
    expectCoverage(byPeople, 3);
  });
}
