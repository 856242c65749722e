// Nodes that a model runs in Python, their budgets and their approvals.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { TOOLS } from '../../scripts/tools.mjs';
import { isReachable, routesOf } from '../../server/src/graph/graph';
import { explanationData } from '../../server/src/output/explain';
import { BY_MODEL } from '../langgraph/by-model';
import { filesOf } from '../langgraph/forms';
import { REPAIR_ANSWERS, startProvider } from '../langgraph/provider';
import { folderWith } from '../support/cli';
import { blocksOf } from '../support/docs';
import { analyse, edit, example } from '../support/engine';
import { randomPattern, withBudgets } from '../support/generate';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';

/** Not synchronous, so that a server in this process can answer. */
function pythonWith(variables, files, ...args) {
  const env = {
    ...process.env,
    ...variables,
    PYTHONPATH: `${resolve('test/langgraph')}:.`,
    PYTHONDONTWRITEBYTECODE: '1',
  };
  return promisify(execFile)(TOOLS['python with langgraph'], args, { cwd: folderWith(files).path('.'), env });
}

const python = (files, ...args) => pythonWith({}, files, ...args);

test('a model runs nodes within the budgets and the approvals, sync and async', async () => {
  const files = await filesOf(BY_MODEL, 'langgraph-py', 'py');
  const { stderr } = await python(files, '-m', 'unittest', 'by_model', 'approvals', 'tool_calls');
  expect(stderr).toMatch(/^\.+\n-+\nRan \d+ tests.*\n\nOK\n$/);
});

test("a provider's own client runs a pattern to its artifact", async () => {
  const { url, requests } = await startProvider(REPAIR_ANSWERS);
  const repair = edit(example('code-repair'), 'kind: judge', 'kind: judge\n    runner: {max_loops: 2}');
  const { stdout } = await python(await filesOf({ repair }, 'langgraph-py', 'py'), '-m', 'by_provider', url);
  expect(JSON.parse(stdout)).toMatchObject({
    asked: 2,
    ran: 2,
    state: {
      artifacts: { 'change.diff': 'Second patch.' },
      __usage__: { model_calls: 7, tool_calls: { 'web.search': 2 }, tokens: { patch: { total_tokens: 24 } } },
    },
  });
  expect(requests).toHaveLength(7);
  expect(requests[3].tool_choice).toEqual({ type: 'function', function: { name: 'web_search' } });
  expect(JSON.stringify(requests[4].messages)).toContain('web.search found b');
});

test("the manual's first program runs as it stands", async () => {
  const { url } = await startProvider(['Notes.', '{"route": "approve"}']);
  const [program] = blocksOf('docs/langgraph.md', 'python');
  const files = { ...(await filesOf({ graph: example('review-loop') }, 'langgraph-py', 'py')), 'main.py': program };
  const variables = { OPENAI_BASE_URL: url, OPENAI_API_BASE: url, OPENAI_API_KEY: 'none' };
  expect((await pythonWith(variables, files, 'main.py')).stdout).toBe('Notes.\n');
});

function randomCase(random, name, isWorst) {
  const plain = randomPattern(random, { interrupts: !isWorst });
  const data = withBudgets(random, isWorst ? plain : withStopsAndCosts(random, plain));
  const { graph, worstCase } = analyse(JSON.stringify(data));
  const nodes = data.nodes.map((node, i) => ({ ...node, vertex: graph.vertexOfNode[i] }));
  const judges = nodes.filter(({ judge }) => judge);
  return {
    name,
    data,
    seed: random.below(2 ** 30),
    figures: explanationData(worstCase),
    routes: Object.fromEntries(judges.map(({ id, vertex }) => [id, routesOf(graph, vertex)])),
    free: nodes.filter((node) => node['x-cost'] === 0 && isReachable(graph, node.vertex)).map(({ id }) => id),
    ...(isWorst ? { witness: worstCase.witness } : { slips: random.pick([0, 0.3]) }),
  };
}

test('runs of random patterns never pass a stated figure, and do reach it', async () => {
  const cases = [];
  await forAll(60, (random) => {
    for (const isWorst of [false, true]) cases.push(randomCase(random, `pattern${cases.length}`, isWorst));
  });
  const patterns = Object.fromEntries(cases.map(({ name, data }) => [name, JSON.stringify(data)]));
  const files = await filesOf(patterns, 'langgraph-py', 'py', 'pattern_runtime');
  const { stdout } = await python({ ...files, 'cases.json': JSON.stringify(cases) }, '-m', 'by_chance');
  const { reached, cap, budget, failure, approval } = JSON.parse(stdout);
  for (const count of [cap, budget, failure, approval]) expectCoverage(count, 3);
  // The run with the most steps is mostly, but not always, the one with the most calls.
  expectCoverage(reached, 52);
});
