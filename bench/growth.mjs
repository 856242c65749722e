// How the cost grows with the input, and what it costs to refuse a file that is too large.
import assert from 'node:assert';
import { spawnSync } from 'node:child_process';
import { median } from './measure.mjs';
import { LATE_LIMITS, manyBroken, manyMisplaced, manyRoutes, manyScenarios, manyScores } from './patterns.mjs';
import { longRecording } from './recordings.mjs';
import { OURS, Session, URI } from './session.mjs';

const SAMPLES = 5;
const SIZES = [1000, 10_000];

/**
 * The command line on standard input.
 * @param {string[]} args
 * @param {string} input
 */
function run(args, input) {
  const { status, output } = spawnSync(
    process.execPath,
    ['--import', './bench/report-memory.mjs', 'dist/cli.mjs', ...args, '-'],
    {
      input,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      maxBuffer: 2 ** 28,
    },
  );
  return { status, stdout: String(output[1]), megabytes: Number(String(output[3])) / 1024 };
}

/**
 * @param {string} text
 * @param {(session: Session, serial: number) => Promise<unknown>} action
 */
async function inServer(text, action) {
  const session = new Session(OURS);
  await session.open(text);
  let serial = 0;
  const time = await median(SAMPLES, () => action(session, serial++));
  await session.close();
  return time;
}

/**
 * Changes the description, which is on the fourth line, and waits for the findings.
 * @param {Session} session
 * @param {number} serial
 */
async function editDescription(session, serial) {
  const diagnostics = session.nextDiagnostics();
  await session.replaceLine(3, `description: Version ${serial}`);
  return diagnostics;
}

/**
 * Each request follows an edit, as the server remembers its answer for one version.
 * @param {string} text
 * @param {string} kind
 */
function actionsOnWholeFile(text, kind) {
  const range = { start: { line: 0, character: 0 }, end: { line: text.split('\n').length, character: 0 } };
  const params = { textDocument: { uri: URI }, range, context: { diagnostics: [], only: [kind] } };
  return inServer(text, async (session, serial) => {
    await editDescription(session, serial);
    /** @type {unknown[]} */
    const actions = await session.connection.sendRequest('textDocument/codeAction', params);
    assert.notEqual(actions.length, 0);
  });
}

/** @type {Record<string, (size: number) => Promise<number>>} */
const JOBS = {
  'rename a judge with that many routes': (size) =>
    inServer(manyRoutes(size), async ({ connection }, serial) => {
      const params = { textDocument: { uri: URI }, position: { line: 6, character: 9 }, newName: `judge_${serial}` };
      /** @type {{ changes: Record<string, unknown[]> }} */
      const { changes } = await connection.sendRequest('textDocument/rename', params);
      assert.equal(changes[URI].length, size + 1);
    }),
  'edit one of that many score edges': (size) =>
    inServer(manyScores(size), async (session, serial) => {
      const diagnostics = session.nextDiagnostics();
      await session.replaceLine(8, `  - {from: check, to: finalize, when: "judge.score <= 0.0000${serial + 1}"}`);
      assert.deepEqual(await diagnostics, []);
    }),
  '`validate --fix` with that many misplaced keys': (size) => {
    const text = manyMisplaced(size);
    return median(SAMPLES, () =>
      assert.equal(run(['validate', '--fix'], text).stdout.split('runner:').length, size + 1),
    );
  },
  'edit a file with that many scenarios': (size) =>
    inServer(manyScenarios(size), async (session, serial) =>
      assert.deepEqual(await editDescription(session, serial), []),
    ),
  'the same, when all of them fail': (size) => inServer(manyScenarios(size, 'forced'), editDescription),
  '`validate` with that many scenarios': (size) => {
    const text = manyScenarios(size);
    return median(SAMPLES, () => assert.equal(run(['validate', '--strict'], text).status, 0));
  },
  'edit, then quick-fixes for a file with that many broken references': (size) =>
    actionsOnWholeFile(manyBroken(size), 'quickfix'),
  'edit, then fix-all with that many misplaced keys': (size) =>
    actionsOnWholeFile(manyMisplaced(size), 'source.fixAll'),
  '`validate --format json` with that many broken references': (size) => {
    const text = manyBroken(size);
    return median(SAMPLES, () => assert.match(run(['validate', '--format', 'json'], text).stdout, /UNKNOWN_NODE/));
  },
};

export async function growthTables() {
  const rows = [`| ms | ${SIZES.join(' | ')} | growth |`, '|---|---|---|---|'];
  for (const [name, job] of Object.entries(JOBS)) {
    const [small, large] = [await job(SIZES[0]), await job(SIZES[1])];
    rows.push(`| ${name} | ${small.toFixed(0)} | ${large.toFixed(0)} | ${(large / small).toFixed(1)}× |`);
  }
  rows.push('', '| `validate` refuses a file that is | ms | peak MB |', '|---|---|---|');
  for (const [name, make] of Object.entries(LATE_LIMITS)) {
    const text = make();
    let peak = 0;
    const time = await median(SAMPLES, () => {
      const { stdout, megabytes } = run(['validate'], text);
      assert.match(stdout, /INPUT_TOO_LARGE/);
      peak = Math.max(peak, megabytes);
    });
    rows.push(`| ${name} | ${time.toFixed(0)} | ${peak.toFixed(0)} |`);
  }
  rows.push('', '| `trace` reads 200 MB of | ms | peak MB |', '|---|---|---|');
  for (const [name, keepsHistory] of Object.entries({ 'a growing history': true, 'small steps': false })) {
    const text = [...longRecording(200e6, keepsHistory)].join('');
    let peak = 0;
    const time = await median(SAMPLES, () => {
      const { stdout, megabytes } = run(['trace'], text);
      assert.match(stdout, /Cycle of agent and tools/);
      peak = Math.max(peak, megabytes);
    });
    rows.push(`| ${name} | ${time.toFixed(0)} | ${peak.toFixed(0)} |`);
  }
  return rows.join('\n');
}
