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
