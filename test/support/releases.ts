import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './cli';

export const RELEASES = readdirSync('test/fixtures/releases', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => `test/fixtures/releases/${name}`);

export function testPausedThreads({ target, interpreter, extension }) {
  test.each(RELEASES)("threads paused by the code of %s resume with today's, and keep their count", (release) => {
    const { run, exec, path } = folderWith();
    symlinkSync(resolve('node_modules'), path('node_modules'));
    const graph = `graph.${extension}`;
    run(['compile', resolve(release, 'patterns/paused.pattern.yaml'), '--target', target, '--out', graph]);
    const threads = readdirSync(`${release}/threads`).filter((name) => name.endsWith(`.${extension}.json`));
    expect(threads).not.toEqual([]);
    for (const thread of threads) {
      const args = [
        resolve(`test/langgraph/thread.${extension}`),
        graph,
        'resume',
        resolve(release, 'threads', thread),
      ];
      const { stdout, stderr } = exec(interpreter, args);
      expect(stderr).toBe('');
      const hasVerdicts = readFileSync(resolve(release, 'threads', thread), 'utf8').includes('__verdicts__');
      expect(JSON.parse(stdout)).toMatchObject({
        log: ['task', 'mend', 'mend'],
        __iteration_count__: { check: 3 },
        __forced_finalize__: true,
        ...(hasVerdicts && { __verdicts__: [{ count: 1 }, { count: 2 }, { count: 3 }] }),
      });
    }
  });
}
