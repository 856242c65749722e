import { symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { TARGETS } from '../../server/src/output/formats';
import { folderWith } from '../support/cli';
import { analyse } from '../support/engine';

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

export const compiled = (text, target) => TARGETS[target].write(analyse(text).worstCase);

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
    const { stdout, stderr } = folder.exec(interpreter, [resolve(`test/langgraph/runner.${extension}`)], {
      input: JSON.stringify(await Promise.all(written)),
    });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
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
