import { expect, test, vi } from 'vitest';
import { RoundsPlanner } from '../../server/src/graph/worst-case/rounds';
import { explanationData } from '../../server/src/output/explain';
import { intermediateRepresentation } from '../../server/src/output/ir';
import { play } from '../../server/src/output/run-report';
import { analyse } from '../support/engine';
import { randomPattern, withSlips } from '../support/generate';
import { bruteForce, hasSkippablePause, withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';

function figures(data) {
  const { worstCase } = analyse(JSON.stringify(data));
  const { entry, steps, attempts, nodes, exact, cost = 0, tools } = explanationData(worstCase);
  return {
    worstCase,
    exact,
    found: {
      entry,
      steps,
      attempts,
      cost,
      lookups: tools?.[0].max_calls ?? 0,
      runs: nodes.map((node) => node.max_runs),
    },
  };
}

test('the figures equal those of an exhaustive search, and the witness takes that many steps', async () => {
  let withSeveralJudges = 0;
  await forAll(500, (random, show) => {
    const data = randomPattern(random, { mostSteps: 8 });
    show(JSON.stringify(data));
    const { worstCase, exact, found } = figures(data);
    expect(exact).toBe(true);
    expect(found).toEqual(bruteForce(data));
    expect(play(worstCase, 'worst')).toMatchObject({ steps: { length: found.steps }, unusedAnswers: [] });
    for (const limit of [found.steps, found.steps + 1]) expect(worstCase.fits(limit)).toBe(limit > found.steps);
    if (worstCase.graph.loops.some((loop) => loop.judges.length > 1)) withSeveralJudges++;
  });
  expectCoverage(withSeveralJudges, 50);
});

test('so they do with stop rules and costs, and no stop rule raises one', async () => {
  const seen = { lowered: 0, exits: 0, severalJudges: 0 };
  await forAll(500, (random, show) => {
    const plain = randomPattern(random, { mostSteps: 8 });
    const data = withStopsAndCosts(random, plain);
    show(JSON.stringify(data));
    const { worstCase, found } = figures(data);
    expect(found).toEqual(bruteForce(data));
    const { steps, unusedAnswers } = play(worstCase, 'worst');
    expect([steps.length, unusedAnswers]).toEqual([found.steps, []]);
    const { steps_without_stop: higher, nodes } = explanationData(worstCase);
    expect(higher ?? found.steps).toBe(bruteForce(plain).steps);
    expect(intermediateRepresentation(worstCase).langgraph_builder).toEqual(
      intermediateRepresentation(figures(plain).worstCase).langgraph_builder,
    );
    expect(nodes.reduce((sum, { cost = 0 }) => sum + cost, 0)).toBeCloseTo(found.cost, 9);
    if (higher) seen.lowered++;
    if (steps.some(({ exit }) => exit)) seen.exits++;
    if (higher && worstCase.graph.loops.some(({ judges }) => judges.length > 1)) seen.severalJudges++;
  });
  expectCoverage(Math.min(...Object.values(seen)), 15);
});

test('whatever is done to a pattern, if it has no errors then it ends as stated', async () => {
  let sound = 0;
  await forAll(1200, (random, show) => {
    const data = withSlips(random, randomPattern(random));
    show(JSON.stringify(data));
    if (!analyse(JSON.stringify(data)).worstCase || data.defaults?.max_iterations > 4) return;
    sound++;
    const { steps, entry } = bruteForce({ ...data, defaults: data.defaults ?? {} });
    expect(figures(data).found).toMatchObject({ steps, entry });
  });
  expectCoverage(sound, 100);
});

test('a bound is never below the true figure', async () => {
  const { plan } = RoundsPlanner.prototype;
  // More judges than a search could hold make the planner hand out its bound.
  const spy = vi.spyOn(RoundsPlanner.prototype, 'plan').mockImplementation(function (limits, moves, start) {
    return plan.call(this, limits.length > 1 ? [...limits, ...Array(64).fill(11)] : limits, moves, start);
  });
  let bounds = 0;
  await forAll(300, (random, show) => {
    const data = randomPattern(random);
    show(JSON.stringify(data));
    const { exact, found } = figures(data);
    const truth = bruteForce(data);
    const flat = ({ steps, attempts, runs }) => [steps, attempts, ...runs];
    for (const [i, figure] of flat(found).entries()) expect(figure).toBeGreaterThanOrEqual(flat(truth)[i]);
    if (!exact) bounds++;
  });
  spy.mockRestore();
  expectCoverage(bounds, 20);
});

test('FORCED_EXIT_SKIPS_PERSON is reported exactly if an exhaustive search finds such a pause', async () => {
  let reported = 0;
  await forAll(600, (random, show) => {
    const plain = randomPattern(random, { mostSteps: 5 });
    const data = { ...(random.chance(0.5) ? withStopsAndCosts(random, plain) : plain), checkpointer: 'memory' };
    for (const node of data.nodes)
      Object.assign(node, { interrupt_before: random.chance(0.4), interrupt_after: false });
    show(JSON.stringify(data));
    const isReported = analyse(JSON.stringify(data)).ruleFindings.some(
      ({ code }) => code === 'FORCED_EXIT_SKIPS_PERSON',
    );
    expect(isReported).toBe(hasSkippablePause(data));
    if (isReported) reported++;
  });
  expectCoverage(reported, 20);
});
