// The worst case by brute force, straight from the rules of the language. It shares no code with the product.
const SCORES = [0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1];

function holds(when, route, score) {
  const [subject, operator, ...rest] = when.split(' ');
  const operand = rest.join(' ').replaceAll("'", '');
  if (subject === 'judge.route') return operand === route;
  const threshold = Number(operand);
  return {
    '>=': score >= threshold,
    '>': score > threshold,
    '<=': score <= threshold,
    '<': score < threshold,
    '==': score === threshold,
  }[operator];
}

function movesIn({ nodes, edges, parallel_groups: groups = [] }) {
  const groupOf = (id) => groups.find((group) => group.id === id || group.branches.includes(id));
  const stepOf = (id) => groupOf(id)?.id ?? id;
  const nodesIn = (step) => nodes.filter(({ id }) => stepOf(id) === step);
  const targets = (step) =>
    groupOf(step) ? [groupOf(step).join] : edges.filter(({ from }) => from === step).map(({ to }) => stepOf(to));
  const reaches = (from, to) => {
    const seen = new Set([from]);
    for (const step of seen) for (const next of targets(step)) seen.add(next);
    return seen.has(to);
  };
  const targetOf = (judge, route, score) =>
    stepOf(edges.find(({ from, when }) => from === judge && holds(when, route, score)).to);
  return { stepOf, nodesIn, targets, reaches, targetOf };
}

/** Gives most judges in loops stop rules, and most nodes a cost and a tool budget. */
export function withStopsAndCosts(random, plain) {
  const data = structuredClone(plain);
  const { stepOf, targets, reaches, targetOf } = movesIn(data);
  for (const node of data.nodes) {
    if (random.chance(0.7)) node['x-cost'] = random.pick([0, 0.1, 0.25, 3]);
    if (random.chance(0.4)) node.guardrails = { tool_call_budget: { lookup: random.below(4) } };
    const step = stepOf(node.id);
    if (node.kind !== 'judge' || !targets(step).some((to) => reaches(to, step)) || random.chance(0.2)) continue;
    const exits = node.judge.route_values.flatMap((route) =>
      SCORES.filter((score) => !reaches(targetOf(step, route, score), step)).map((score) => `${route}@${score}`),
    );
    node['x-stop'] = Object.fromEntries(
      [
        ['runs', 1 + random.below(data.defaults.max_iterations)],
        ['repeats', 2],
        ['seconds', 3600],
        ...(exits.length > 0 ? [['then', random.pick(exits)]] : []),
      ].filter(() => random.chance(0.65)),
    );
  }
  return data;
}

/** The entry, and the steps that can follow a step. A forced move has `true` as its third item. */
function runsOf(data) {
  const { nodes, defaults } = data;
  const { stepOf, nodesIn, targets, reaches, targetOf } = movesIn(data);
  const steps = [...new Set(nodes.map(({ id }) => stepOf(id)))];
  const entry =
    steps.find((step) => targets(step).length > 0 && !steps.some((other) => targets(other).includes(step))) ?? steps[0];

  const successors = (step, counts) => {
    const [node] = nodesIn(step);
    if (node.kind !== 'judge') return [[targets(step)[0], counts]];
    const count = (counts.get(step) ?? 0) + 1;
    const taken = new Set(
      node.judge.route_values.flatMap((route) => SCORES.map((score) => targetOf(step, route, score))),
    );
    const { runs = defaults.max_iterations, repeats, seconds, then: answer } = node['x-stop'] ?? {};
    const [route, score] = answer?.split('@') ?? [];
    const exit = answer ? [targetOf(step, route, Number(score))] : ['finalize', true];
    const mayStop = seconds !== undefined || count >= repeats;
    return [...taken]
      .flatMap((to) => (!reaches(to, step) ? [[to]] : count >= runs ? [exit] : mayStop ? [[to], exit] : [[to]]))
      .map(([to, isForced = false]) => [to, new Map(counts).set(step, count), isForced]);
  };
  return { steps, entry, successors };
}

/** Whether some pause is on every run that is not forced, and missing from one that is. */
export function hasSkippablePause(data) {
  const { steps, entry, successors } = runsOf(data);
  const endingsWithout = (pause) => {
    const [endings, seen] = [new Set(), new Set()];
    const visit = (step, counts, isForced) => {
      const key = JSON.stringify([step, steps.map((other) => counts.get(other))]);
      if (step === 'finalize') endings.add(isForced ? 'forced' : 'finished');
      else if (step !== pause && !seen.has(key) && seen.add(key))
        for (const move of successors(step, counts)) visit(...move);
    };
    visit(entry, new Map(), false);
    return [...endings].sort().join();
  };
  const pauses = data.nodes.filter((node) => node.interrupt_before).map(({ id }) => movesIn(data).stepOf(id));
  return endingsWithout().includes('finished') && pauses.some((pause) => endingsWithout(pause) === 'forced');
}

export function bruteForce(data) {
  const { nodes } = data;
  const { nodesIn } = movesIn(data);
  const { steps, entry, successors } = runsOf(data);
  // Each figure is a maximum of its own: steps, model calls, cost, tool calls, then the runs of each node.
  const known = new Map();
  const most = (step, counts) => {
    if (step === 'finalize') return [1, 0, 0, 0, ...nodes.map(() => 0)];
    const key = JSON.stringify([step, steps.map((other) => counts.get(other))]);
    if (!known.has(key)) {
      const running = nodesIn(step);
      const sum = (of) => running.reduce((total, node) => total + of(node, node.runner?.max_loops ?? 1), 0);
      const own = [
        1,
        sum((node, attempts) => (node['x-cost'] === 0 ? 0 : attempts)),
        sum((node, attempts) => attempts * Math.round(100 * (node['x-cost'] ?? 0))),
        sum((node) => node.guardrails?.tool_call_budget?.lookup ?? 0),
        ...nodes.map((node) => Number(running.includes(node))),
      ];
      const after = successors(step, counts).map(([next, later]) => most(next, later));
      known.set(
        key,
        own.map((figure, i) => figure + Math.max(...after.map((figures) => figures[i]))),
      );
    }
    return known.get(key);
  };
  const [total, attempts, cents, lookups, ...runs] = most(entry, new Map());
  return { entry, steps: total, attempts, cost: cents / 100, lookups, runs };
}
