// Random patterns as data, without errors by construction.
const NAMES = [
  'draft',
  'review',
  'mend',
  '초안',
  '검토📝',
  'plan b',
  'no',
  'route',
  'constructor',
  'q-7',
  'sum.up',
  'score',
  'publish',
  'configurable',
];
const ROUTES = ['ok', 'redo', 'finalize', 'draft', '통과', 'needs work', 'off'];
const THRESHOLDS = [0, 0.25, 0.5, 0.75, 1];

const routeTest = (route) => `judge.route == ${route.includes(' ') ? `'${route}'` : route}`;

function judgeEdges(random, routes, forward, anywhere) {
  if (random.chance(0.7))
    return random.shuffled(routes.map((route, i) => [routeTest(route), i === 0 ? forward : anywhere()]));
  const threshold = random.pick(THRESHOLDS);
  const [pass, fail] = random.pick([
    ['>=', '<'],
    ['>', '<='],
    ['<', '>='],
  ]);
  return random.shuffled([
    [`judge.score ${pass} ${threshold}`, forward],
    [`judge.score ${fail} ${threshold}`, anywhere()],
    ...(random.chance(0.3) ? [[`judge.score == ${random.pick(THRESHOLDS)}`, anywhere()]] : []),
    ...(random.chance(0.4) ? [[routeTest(routes[0]), anywhere()]] : []),
  ]);
}

export function randomPattern(random, { mostSteps = 7, mostIterations = 4, interrupts = false } = {}) {
  const names = random.shuffled(NAMES);
  const steps = [];
  for (let left = 1 + random.below(mostSteps); left > 0 && names.length > 2; left--) {
    // A group is followed by its join, so it is neither last nor next to another group.
    const isGroup = left > 1 && names.length > 5 && !steps.at(-1)?.branches && random.chance(0.15);
    steps.push(
      isGroup
        ? { branches: names.splice(0, 2 + random.below(2)) }
        : { id: names.shift(), isJudge: random.chance(0.45) },
    );
  }
  const nodes = [];
  const edges = [];
  const groups = [];
  const entering = (index) => {
    const step = steps[index];
    return step
      ? step.branches
        ? random.pick([step.branches, [random.pick(step.branches)]])
        : [step.id]
      : ['finalize'];
  };
  const extras = () => ({
    ...(random.chance(0.3) && { runner: { max_loops: 1 + random.below(3) } }),
    ...(interrupts && random.chance(0.25) && { [random.pick(['interrupt_before', 'interrupt_after'])]: true }),
  });

  steps.forEach(({ id, isJudge, branches }, index) => {
    const connect = (to, when?) =>
      edges.push(...entering(to).map((target) => ({ from: id, to: target, ...(when && { when }) })));
    if (branches) {
      const join = steps[index + 1].id;
      groups.push({ id: `group${index}`, branches, join });
      nodes.push(...branches.map((branch) => ({ id: branch, kind: 'llm', ...extras(), writes_state: ['notes'] })));
      if (random.chance(0.5)) edges.push(...branches.map((from) => ({ from, to: join })));
    } else if (isJudge) {
      const routes = random.shuffled(ROUTES).slice(0, 1 + random.below(3));
      nodes.push({ id, kind: 'judge', judge: { schema: 'evaluator_v1', route_values: routes }, ...extras() });
      for (const [when, to] of judgeEdges(random, routes, index + 1, () => random.below(steps.length + 1)))
        connect(to, when);
    } else {
      nodes.push({ id, kind: 'llm', ...extras(), ...(random.chance(0.3) && { artifacts: { primary: 'out.md' } }) });
      connect(index + 1, random.pick(['true', 'true', undefined, 'approvals_resolved']));
    }
  });
  return {
    id: 'generated',
    version: 1,
    category: 'test',
    description: random.pick(['Plain words', '초안 📝: a "quoted" # text', 'Two\nlines\n']),
    defaults: {
      max_iterations: 1 + random.below(mostIterations),
      ...(random.chance(0.5) && { max_total_tool_calls: 9 }),
    },
    ...(interrupts && { checkpointer: 'memory' }),
    ...((groups.length > 0 || random.chance(0.3)) && {
      state_schema: { notes: { type: 'list', merge: 'append_list' }, route: { type: 'string', merge: 'last_write' } },
    }),
    ...(groups.length > 0 && { parallel_groups: groups }),
    nodes,
    edges,
    finalize: { artifact: 'out.md' },
  };
}

/** Slips that authors make. Each changes the data in place. */
const SLIPS = [
  (data) => delete data.defaults,
  (data) => delete data.defaults?.max_iterations,
  (data, random) =>
    Object.assign(data, {
      defaults: random.pick([
        null,
        { max_iterations: null },
        { max_iteration: 4 },
        { max_iterations: '3' },
        { max_iterations: 1 },
        { max_iterations: 0 },
        { max_iterations: 9000 },
      ]),
    }),
  (data) => Object.assign(data, { defaults: { max_total_tool_calls: 4 }, max_iterations: 2 }),
  (data, random) => delete data[random.pick(['version', 'category', 'finalize', 'state_schema'])],
  (data, random) =>
    Object.assign(
      random.pick(data.nodes),
      random.pick([
        { max_loops: 2 },
        { kind: 'lmm' },
        { runer: {} },
        { interrupt_before: true },
        { reads_state: ['note'] },
        { runner: { force_tool: 'web.search' } },
        { runner: { max_iterations: 2 } },
      ]),
    ),
  (data, random) => delete random.pick(data.nodes)[random.pick(['kind', 'judge', 'writes_state'])],
  (data, random) => random.pick(data.nodes).judge?.route_values.push('spare'),
  (data) => data.nodes.push({ id: 'lonely', kind: 'llm' }),
  (data, random) => Object.assign(data, { nodes: random.shuffled(data.nodes) }),
  (data, random) => data.edges.splice(random.below(data.edges.length), 1),
  (data, random) =>
    Object.assign(
      random.pick(data.edges) ?? {},
      random.pick([
        { to: 'finalise' },
        { to: 'absent' },
        { to: 'finalize' },
        { to: random.pick(data.nodes).id },
        { when: 'true' },
        { when: 'judge.route = ok' },
        { when: 'judge.route == redoo' },
      ]),
    ),
  (data, random) => Object.assign(data.state_schema?.notes ?? {}, { merge: random.pick(['sum_int', 'last_write']) }),
  (data) => Object.assign(data, { finalize: { artifact: 'uot.md' } }),
];

export function withSlips(random, data) {
  const copy = structuredClone(data);
  for (let left = 1 + random.below(3); left > 0; left--) random.pick(SLIPS)(copy, random);
  return copy;
}

/** With budgets, exclusions, forced tools and plan mode, for the tools web.search, lookup and email.send. */
export function withBudgets(random, plain) {
  const data = structuredClone(plain);
  if (random.chance(0.5)) data.defaults.max_web_search_calls = 1 + random.below(5);
  for (const node of data.nodes.filter(({ kind }) => kind === 'llm')) {
    const [forced, excluded, limited] = random.shuffled(['web.search', 'lookup', 'email.send']);
    node.runner = {
      ...node.runner,
      ...(random.chance(0.3) && { mode: 'plan' }),
      ...(random.chance(0.2) && { mode: 'plan', force_tool: forced, min_proposals: 1 + random.below(2) }),
      ...(random.chance(0.3) && { exclude_tools: [excluded] }),
    };
    node.guardrails = { tool_call_budget: random.chance(0.5) ? { [limited]: random.below(4) } : {} };
  }
  return data;
}
