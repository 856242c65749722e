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
    const written = jobs.map(async ({ text, runs, ...more }, i) => {
      const { pattern } = analyse(text);
      folder.write(`${i}.${extension}`, await compiled(text, target));
      const ids = [...pattern.nodes.map(({ id }) => id), 'finalize'];
      const judges = pattern.nodes.filter(({ kind }) => kind === 'judge').map(({ id }) => id);
      return {
        file: folder.path(`${i}.${extension}`),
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
