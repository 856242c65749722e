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

export function bruteForce({ nodes, edges, parallel_groups: groups = [], defaults }) {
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
  const steps = [...new Set(nodes.map(({ id }) => stepOf(id)))];
  const entry =
    steps.find((step) => targets(step).length > 0 && !steps.some((other) => targets(other).includes(step))) ?? steps[0];

  const successors = (step, counts) => {
    const [node] = nodesIn(step);
    if (node.kind !== 'judge') return [[targets(step)[0], counts]];
    const count = (counts.get(step) ?? 0) + 1;
    const own = edges.filter(({ from }) => from === step);
    const taken = new Set(
      node.judge.route_values.flatMap((route) =>
        SCORES.map((score) => stepOf(own.find(({ when }) => holds(when, route, score)).to)),
      ),
    );
    return [...taken].map((to) => [
      count >= defaults.max_iterations && reaches(to, step) ? 'finalize' : to,
      new Map(counts).set(step, count),
    ]);
  };
  // Each figure is a maximum of its own: steps, attempts, then the runs of each node.
  const known = new Map();
  const most = (step, counts) => {
    if (step === 'finalize') return [1, 0, ...nodes.map(() => 0)];
    const key = JSON.stringify([step, steps.map((other) => counts.get(other))]);
    if (!known.has(key)) {
      const running = nodesIn(step);
      const own = [
        1,
        running.reduce((sum, node) => sum + (node.runner?.max_loops ?? 1), 0),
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
  const [total, attempts, ...runs] = most(entry, new Map());
  return { entry, steps: total, attempts, runs };
}
