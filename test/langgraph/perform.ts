import { spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { expect } from 'vitest';
import { TARGETS } from '../../server/src/output/formats';
import { folderWith } from '../support/cli';
import { analyse } from '../support/engine';
import { asLine } from './json-line.mjs';

export const JAVASCRIPT = { target: 'langgraph-js', interpreter: process.execPath, extension: 'mjs' };

/** `route`, `route@score`, or the update itself. */
export function verdict(answer) {
  if (typeof answer !== 'string') return answer;
  const [route, score] = answer.split('@');
  return score === undefined ? { route } : { route, score: Number(score) };
}

/** One in which LangGraph can be imported. */
export function newFolder(files = {}) {
  const folder = folderWith(files);
  symlinkSync(resolve('node_modules'), folder.path('node_modules'));
  return folder;
}

export const compiled = (text, target, runtime?) => TARGETS[target].write(analyse(text).worstCase, runtime);

/** Importing LangGraph takes far longer than most jobs, so one process for each language serves all tests. */
const runners = {};

/** The process ends with this one, as its input closes. */
function startRunner(interpreter, extension) {
  const child = spawn(interpreter, [resolve(`test/langgraph/runner.${extension}`)]);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const complaints = [];
  child.stderr.on('data', (data) => complaints.push(data));
  return async (jobs) => {
    child.stdin.write(`${asLine(jobs)}\n`);
    const { value, done } = await lines.next();
    if (done) delete runners[extension];
    // The two pipes are read in the same turn, in either order.
    await setImmediate();
    expect(complaints.splice(0).join('')).toBe('');
    return JSON.parse(value);
  };
}

/** Runs jobs, as runner.mjs reads them, on the code of one target. */
export function performer({ target, interpreter, extension }) {
  async function perform(jobs) {
    const folder = newFolder();
    const written = jobs.map(async ({ text, runs, changed = [], ...more }, i) => {
      const files = [text, ...changed].map(async (version, n) => {
        folder.write(`${i}-${n}.${extension}`, await compiled(version, target));
        return folder.path(`${i}-${n}.${extension}`);
      });
      const [file, ...changedFiles] = await Promise.all(files);
      const nodes = [text, ...changed].flatMap((version) => analyse(version).pattern.nodes);
      const ids = [...new Set(nodes.map(({ id }) => id)), 'finalize'];
      const judges = nodes.filter(({ kind }) => kind === 'judge').map(({ id }) => id);
      return {
        file,
        changed: changedFiles,
        ids,
        judges,
        runs: runs.map((run) => ({ ...run, answers: (run.answers ?? []).map(verdict) })),
        ...more,
      };
    });
    runners[extension] ??= startRunner(interpreter, extension);
    return runners[extension](await Promise.all(written));
  }
  const performOne = async (job) => (await perform([job]))[0];

  return { perform, performOne };
}

/** Performs each list of actions on a thread of its own. The handlers' judges say no. */
export function actor(language, settings = {}) {
  return (text, threads, more = {}) =>
    performer(language).performOne({
      text,
      checkpointer: true,
      runs: threads.map((actions, i) => ({ actions, thread: `t${i}`, answers: Array(9).fill('no') })),
      ...settings,
      ...more,
    });
}

export const routes = ({ state, error }) => error ?? state.__verdicts__.map(({ route, count }) => `${count} ${route}`);
export const saying = (...messages) => messages.map((message) => expect.stringMatching(message));
