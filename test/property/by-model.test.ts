// Random patterns, run by a model that is greedy, malformed or never satisfied, with random decisions and resumes.
import { expect, test } from 'vitest';
import { isReachable, routesOf } from '../../server/src/graph/graph';
import { explanationData } from '../../server/src/output/explain';
import { call, equipped, resume, Scripted, thread, verdictCall } from '../langgraph/fakes';
import { analyse } from '../support/engine';
import { randomPattern, withBudgets } from '../support/generate';
import { withStopsAndCosts } from '../support/oracle';
import { expectCoverage, forAll } from '../support/random';

const NAMES = ['web_search', 'lookup', 'email_send'];
const countOf = (ran, name) => ran.filter(([tool]) => tool === name.replace('.', '_')).length;

/** Each call has its own argument, so that one that runs twice or unasked shows. */
function randomCalls(random, serial) {
  const names = [...NAMES, ...NAMES, ...NAMES, 'nothing', 'web.search'];
  return random.shuffled(names).map((name, i) => call(name, { q: `${serial}/${i}` }));
}

function randomDecision(random, { name, args }, allowed) {
  if (random.chance(0.25)) return { type: 'reject' };
  const editedAction = random.chance(0.25) ? { name: random.pick(NAMES), args: { q: `${args.q} edited` } } : undefined;
  allowed.add(String(editedAction ? [editedAction.name, editedAction.args.q] : [name, args.q]));
  return editedAction ? { type: 'edit', editedAction } : { type: 'approve' };
}

async function setUp(random, show, answer, options) {
  const plain = randomPattern(random, options);
  const data = withBudgets(random, options.interrupts ? withStopsAndCosts(random, plain) : plain);
  const text = JSON.stringify(data);
  show(text);
  const { graph, worstCase } = analyse(text);
  const routes = (id) => routesOf(graph, graph.vertexOfNode[data.nodes.findIndex((node) => node.id === id)]);
  const nodeOf = (id) => data.nodes.find((node) => node.id === id);
  const model = new Scripted((request, serial) => answer({ ...request, ...nodeOf(request.node), routes }, serial));
  const figures = explanationData(worstCase);
  const free = data.nodes.filter((node, i) => node['x-cost'] === 0 && isReachable(graph, graph.vertexOfNode[i]));
  const anyVerdict = (id) => (nodeOf(id).judge ? { route: random.pick(routes(id)), score: random.pick([0, 1]) } : {});
  const handlers = () => Object.fromEntries(free.map(({ id }) => [id, () => anyVerdict(id)]));
  const { run, ran, graph: build } = await equipped(text, model, { handlers, names: NAMES });
  const allowed = new Set();

  /** To the end, or to the failure that an unusable answer leads to. */
  async function complete(decide) {
    for (let input = { task: 'x' }; ; ) {
      const state = await run(input).catch((error) => {
        if (!/no usable answer/.test(error.message)) throw error;
      });
      const { tasks } = await build().getState(thread);
      if (!state || tasks.length === 0) return state;
      const open = state.__interrupt__ ?? [];
      const person = tasks.map(({ name }) => nodeOf(name) ?? nodeOf(name.slice(0, -1))).find((node) => node?.judge);
      if (open.length === 0) input = person?.interrupt_before ? resume(anyVerdict(person.id)) : null;
      else if (random.chance(0.1)) input = null;
      else {
        const { id, value } = random.pick(open);
        const answer = { decisions: value.actionRequests.map((action) => decide(action, allowed)) };
        input = resume(open.length > 1 || random.chance(0.5) ? { [id]: answer } : answer);
      }
    }
  }
  return { data, figures, worstCase, model, ran, allowed, nodeOf, complete };
}

test('no run passes a stated figure, runs a call twice, or runs one that needed a person without one', async () => {
  const met = { cap: 0, budget: 0, failure: 0, approval: 0 };
  await forAll(100, async (random, show) => {
    const slips = random.pick([0, 0, 0.2]);
    const answer = ({ id, judge, routes, tools }, serial) => {
      if (random.chance(slips)) return random.pick(['', '{"route', verdictCall({ route: 7 }), [call('step_result')]]);
      if (judge) return verdictCall({ route: random.pick(routes(id)), score: random.pick([0, 0.5, 1]) });
      return tools.length > 0 || random.chance(0.2) ? randomCalls(random, serial) : 'Text.';
    };
    const setting = await setUp(random, show, answer, { interrupts: true });
    const { data, figures, model, ran, allowed, nodeOf } = setting;
    for (const _ of ['new thread', 'used thread']) {
      ran.length = 0;
      const before = model.requests.length;
      const state = await setting.complete((action, allowed) => randomDecision(random, action, allowed));
      const requests = model.requests.slice(before);
      expect(requests.length).toBeLessThanOrEqual(figures.attempts);
      for (const { id, max_attempts } of figures.nodes)
        expect(requests.filter(({ node }) => node === id).length).toBeLessThanOrEqual(max_attempts);
      const { max_total_tool_calls: total = Infinity, max_web_search_calls: searches = Infinity } = data.defaults;
      expect(ran.length).toBeLessThanOrEqual(total);
      expect(countOf(ran, 'web_search')).toBeLessThanOrEqual(searches);
      expect(new Set(ran.map(String)).size).toBe(ran.length);
      for (const one of ran) {
        const { langgraph_node: name, langgraph_step: step } = one.metadata;
        const { runner = {}, guardrails = {}, id } = nodeOf(name) ?? nodeOf(name.slice(0, -1));
        const tool = one[0].replace('_', '.');
        const here = ran.filter(({ metadata }) => metadata.langgraph_node === name && metadata.langgraph_step === step);
        const budget = runner.exclude_tools?.includes(tool) ? 0 : (guardrails.tool_call_budget?.[tool] ?? Infinity);
        expect(countOf(here, tool)).toBeLessThanOrEqual(budget);
        met.budget += Number(countOf(here, tool) === budget);
        const waits = data.edges.some(({ from, when }) => from === id && when === 'approvals_resolved');
        if (waits || runner.mode === 'plan' || tool === 'email.send') expect(allowed).toContain(String(one));
      }
      if (state?.__usage__) {
        const { model_calls: calls, tool_calls: byTool } = state.__usage__;
        expect(calls).toBe(requests.length);
        for (const tool of NAMES) expect(byTool[tool.replace('_', '.')] ?? 0).toBe(countOf(ran, tool));
      }
      met.cap += Number(ran.length === total);
      met.failure += Number(!state);
      met.approval += Number(allowed.size > 0);
    }
  });
  for (const count of Object.values(met)) expectCoverage(count, 5);
});

test('a model that uses every attempt, and answers as on the worst run, makes the stated number of calls', async () => {
  let reached = 0;
  await forAll(100, async (random, show) => {
    let witness = [];
    const answer = ({ judge, runner, messages }, serial) => {
      if (!judge) return randomCalls(random, serial);
      if (messages.length - 1 < (runner?.max_loops ?? 1)) return 'Hm.';
      const [route, score = 0] = witness.shift().split('@');
      return verdictCall({ route, score: Number(score) });
    };
    const { figures, worstCase, model, complete } = await setUp(random, show, answer, {});
    witness = [...worstCase.witness];
    const { __usage__: used } = await complete(() => ({ type: 'approve' }));
    expect(used.model_calls).toBe(model.requests.length);
    expect(used.model_calls).toBeLessThanOrEqual(figures.attempts);
    reached += Number(used.model_calls === figures.attempts);
  });
  // The run with the most steps is mostly, but not always, the one with the most calls.
  expectCoverage(reached, 90);
});
