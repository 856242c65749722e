// Records runs of a pattern's generated code, with the recipe from the manual.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { compiled } from '../langgraph/perform';
import { blocksOf } from './docs';

const program = (runs) => `import { renameSync } from 'node:fs';
import { buildGraph } from './graph.mjs';
const notes = (text) => () => ({ artifacts: { 'notes.md': text } });
let graph;
const [inputs, config] = [{ task: 'Announce it' }, {}];
for (const [name, verdicts] of Object.entries(${JSON.stringify(runs)})) {
  const review = () => {
    if (verdicts.length === 0) throw new Error('The model is down');
    return verdicts.shift();
  };
  graph = buildGraph({ write: notes('Out now'), review, improve: notes('Out on 1 March') });
  await recipe().catch((error) => { if (!/is down/.test(error.message)) throw error; });
  renameSync('run.jsonl', name);
}
`;

/** For patterns with the nodes of the review loop. `runs` has the judge's verdicts by name; it throws when they run out. */
export async function recordedReviews(pattern, runs) {
  const cwd = mkdtempSync(join(tmpdir(), 'pattern-yaml-'));
  const recipe = blocksOf('docs/runs.md', 'js')[0];
  const imports = recipe.match(/^import .*$/gm).join('\n');
  try {
    symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
    writeFileSync(join(cwd, 'graph.mjs'), await compiled(pattern, 'langgraph-js'));
    writeFileSync(
      join(cwd, 'run.mjs'),
      `${imports}\n${program(runs)}async function recipe() {\n${recipe.replace(/^import .*$/gm, '')}}`,
    );
    execFileSync(process.execPath, ['run.mjs'], { cwd });
    return Object.fromEntries(Object.keys(runs).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
