/**
 * A chain of review loops with `size` nodes: one to start with, then three for each loop.
 * @param {number} size
 * @param {{ aliased?: boolean, id?: string }} [options] with `aliased`, every llm node takes its runner from one alias
 */
export function chainOfLoops(size, { aliased = false, id = 'chain' } = {}) {
  const loops = Math.floor((size - 1) / 3);
  const runner = aliased ? ' *runner' : '\n      mode: execute\n      max_loops: 2';
  const llm = (/** @type {string} */ name) => `  - id: ${name}\n    kind: llm\n    runner:${runner}\n`;
  const edge = (/** @type {string[]} */ ...[from, to, when]) =>
    `  - from: ${from}\n    to: ${to}\n    when: "${when}"\n`;
  const nodes = [llm('start')];
  const edges = [edge('start', 'write_0', 'true')];
  for (let i = 0; i < loops; i++) {
    const judge = `  - id: check_${i}\n    kind: judge\n    judge:\n      schema: evaluator_v1\n      route_values: [ok, redo]\n`;
    nodes.push(`${llm(`write_${i}`)}    system_append: Be brief\n`, judge, llm(`mend_${i}`));
    edges.push(
      edge(`write_${i}`, `check_${i}`, 'true'),
      edge(`check_${i}`, i + 1 < loops ? `write_${i + 1}` : 'finalize', 'judge.route == ok'),
      edge(`check_${i}`, `mend_${i}`, 'judge.route == redo'),
      edge(`mend_${i}`, `check_${i}`, 'true'),
    );
  }
  const shared = aliased ? 'x-runner: &runner\n  mode: execute\n  max_loops: 2\n' : '';
  const head = `id: ${id}\nversion: 1\ncategory: bench\ndescription: A chain of review loops\ndefaults:\n  max_iterations: 3\n${shared}`;
  return `${head}nodes:\n${nodes.join('')}edges:\n${edges.join('')}finalize:\n  artifact: out.md\n`;
}

const HEAD = 'id: wide\nversion: 1\ncategory: bench\ndescription: One large part\nfinalize: {}\n';
const lines = (/** @type {number} */ count, /** @type {(i: number) => string} */ line) =>
  Array.from({ length: count }, (_, i) => line(i)).join('');

/**
 * One judge, `check`, with an edge for each of its routes.
 * @param {number} count
 */
export function manyRoutes(count) {
  const routes = lines(count, (i) => `        - r${i}\n`);
  const edges = lines(count, (i) => `  - from: check\n    to: finalize\n    when: "judge.route == r${i}"\n`);
  return `${HEAD}nodes:\n  - id: check\n    kind: judge\n    judge:\n      route_values:\n${routes}edges:\n${edges}`;
}

/**
 * One judge whose edges each test another score.
 * @param {number} count
 */
export function manyScores(count) {
  const edges = lines(count, (i) => `  - {from: check, to: finalize, when: "judge.score <= ${(i + 1) / count}"}\n`);
  return `${HEAD}nodes:\n  - {id: check, kind: judge, judge: {route_values: [graded]}}\nedges:\n${edges}`;
}

/**
 * A line of nodes that each have `max_loops` outside their runner.
 * @param {number} count
 */
export function manyMisplaced(count) {
  return lineOfNodes(count, () => '    max_loops: 2\n');
}

/**
 * A line of nodes that each have the keys of `keys`.
 * @param {number} count
 * @param {(i: number) => string} keys
 */
export function lineOfNodes(count, keys = () => '') {
  const nodes = lines(count, (i) => `  - id: n${i}\n    kind: llm\n${keys(i)}`);
  const edges = lines(count, (i) => `  - {from: n${i}, to: ${i + 1 < count ? `n${i + 1}` : 'finalize'}}\n`);
  return `${HEAD}nodes:\n${nodes}edges:\n${edges}`;
}

/**
 * Scenarios that each run through a line of 1,000 nodes.
 * @param {number} count
 * @param {'finished' | 'forced'} outcome with `forced`, all of them fail
 */
export function manyScenarios(count, outcome = 'finished') {
  const scenarios = lines(count, (i) => `  - name: s${i}\n    answers: []\n    outcome: ${outcome}\n`);
  return `${lineOfNodes(1000)}x-scenarios:\n${scenarios}`;
}

/**
 * A line of nodes in which every edge has a misspelt target.
 * @param {number} count
 */
export function manyBroken(count) {
  return lineOfNodes(count).replace(/to: (\w+)/g, 'to: $1x');
}

/**
 * One prompt, aliased on each of `count` nodes.
 * @param {string} prompt as it is written between double quotes
 * @param {number} count
 */
export function sharedPrompt(prompt, count) {
  return `x-prompt: &prompt "${prompt}"\n${lineOfNodes(count, () => '    system_append: *prompt\n')}`;
}

const DEEP = `${'['.repeat(70)}${']'.repeat(70)}`;

/** Files that pass a limit only near their end. */
export const LATE_LIMITS = {
  'too deep after 990,000 items': () => `a:\n${'- 1\n'.repeat(990_000)}b: ${DEEP}\n`,
  'too deep at the end of one list': () => `a: [${'1, '.repeat(990_000)}${DEEP}]\n`,
  'too deep by indentation': () =>
    `a:\n${'  - a: 1\n    b: 2\n'.repeat(330_000)}${lines(70, (i) => `${' '.repeat(i)}k:\n`)}`,
  'too many values, as JSON': () => JSON.stringify({ a: Array.from({ length: 334_000 }, () => ({ a: 1, b: 'x' })) }),
  'too many values, by aliases at the end': () =>
    `a:\n${'- [1, 2]\n'.repeat(320_000)}b: &b {k: [${'1,'.repeat(1000)}]}\nc:\n${'- <<: *b\n'.repeat(50)}`,
  'too much text, by one prompt on 3,000 nodes': () => sharedPrompt('word '.repeat(42_000), 3000),
  'too much text, by aliases at the end': () =>
    `a:\n${'- [1, 2]\n'.repeat(300_000)}b: &b |\n${'  Some words of a prompt\n'.repeat(9000)}c:\n${'- *b\n'.repeat(3000)}`,
};
