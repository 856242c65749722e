// Usage: npm run bench [-- SIZE…] [--alone]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { growthTables } from './growth.mjs';
import { measureServer, median, PATIENCE_MS } from './measure.mjs';
import { chainOfLoops } from './patterns.mjs';
import { OURS, PEER } from './session.mjs';

const FILES = 1000;

const asked = process.argv.slice(2).map(Number).filter(Boolean);
const sizes = asked.length > 0 ? asked : [4, 100, 1000, 10_000];
const alone = process.argv.includes('--alone');
const shown = (/** @type {number} */ number) => number.toFixed(number < 20 ? 1 : 0);

/**
 * @param {number} ours
 * @param {number} peer
 */
function compared(ours, peer) {
  if (!Number.isFinite(peer)) return `${shown(ours)} / not open after ${PATIENCE_MS / 1000} s`;
  return `${shown(ours)} / ${shown(peer)} = **${shown(peer / ours)}×**`;
}

async function measureValidate() {
  const folder = mkdtempSync(join(tmpdir(), 'pattern-yaml-bench-'));
  try {
    for (let i = 0; i < FILES; i++) {
      writeFileSync(join(folder, `${i}.yaml`), chainOfLoops(4, { id: `file_${i}` }).replaceAll('_0', `_${i}`));
    }
    const time = (/** @type {string} */ path) =>
      median(5, () => execFileSync(process.execPath, ['dist/cli.mjs', 'validate', path]));
    const [one, all] = [await time(join(folder, '0.yaml')), await time(folder)];
    return `\`validate\`: one file ${shown(one)} ms; ${FILES} distinct files ${shown(all)} ms, which is ${shown(all / one)} times as long.`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {Map<string, string[]>} */
const rows = new Map();
for (const size of sizes) {
  console.error(`Measuring ${size} nodes…`);

  const ours = await measureServer(OURS, size);
  const peer = alone ? undefined : await measureServer(PEER, size);
  for (const [name, figure] of Object.entries(ours)) {
    const cell = peer ? compared(figure, peer[name]) : shown(figure);
    rows.set(name, [...(rows.get(name) ?? []), cell]);
  }
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB\n`,
);
console.log(
  `| ${alone ? 'ours' : 'ours / peer = how many times better'} | ${sizes.map((size) => `${size} nodes`).join(' | ')} |\n|---${'|---'.repeat(sizes.length)}|`,
);
for (const [name, cells] of rows) console.log(`| ${name} | ${cells.join(' | ')} |`);
console.log(`\n${await measureValidate()}`);
if (asked.length === 0) console.log(`\n${await growthTables()}`);
