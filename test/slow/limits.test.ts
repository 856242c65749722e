import { describe, expect, test } from 'vitest';
import { LATE_LIMITS } from '../../bench/patterns.mjs';
import { CLI, folderWith } from '../support/cli';
import { allLinked, BOUNDED, HEAD, sketch, TAIL } from '../support/engine';
import { startServer } from '../support/lsp';

const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('');
const nested = (levels) => `x-deep: ${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}\n`;
const padded = (bytes) => `${BOUNDED}#${'x'.repeat(bytes - BOUNDED.length - 1)}`;

describe('past a limit, that is the only finding', () => {
  test.each([
    ['one byte over 8 MiB', () => padded(2 ** 23 + 1)],
    ['8 MiB counted in bytes', () => `${BOUNDED}#${'한'.repeat(2_800_000)}`],
    ['40 MiB', () => `${BOUNDED}#${'한'.repeat(14_000_000)}`],
    ['65 levels', () => nested(65) + BOUNDED],
    ['a million open brackets', () => `a: ${'['.repeat(1_000_000)}`],
    ['a million dashes', () => `a:\n${'- '.repeat(1_000_000)}`],
    ['levels that come from aliases', () => `a0: &a0 []\n${many(70, (i) => `a${i + 1}: &a${i + 1} [*a${i}]\n`)}`],
    ['three million values in one list', () => `a: [${'1,'.repeat(3_000_000)}]`],
    ['two million items', () => `a:\n${'- 1\n'.repeat(2_000_000)}`],
    ['a million values from aliases', () => `a: &a [${'1,'.repeat(1000)}]\nb:\n${'- *a\n'.repeat(1000)}`],
  ])('%s', (_, text) => expect(folderWith({ 'a.yaml': text() }).codes('a.yaml')).toEqual(['a.yaml INPUT_TOO_LARGE']));

  // Parsing up to that point would not fit in this heap.
  test.each(Object.entries(LATE_LIMITS))('%s', (_, text) => {
    const { exec } = folderWith({ 'a.yaml': text() });
    const { stdout } = exec(process.execPath, ['--max-old-space-size=200', CLI, 'validate', 'a.yaml']);
    expect(stdout).toContain('error[INPUT_TOO_LARGE]');
  });
});

describe('below the limits, everything finishes', () => {
  test.each([
    ['exactly 8 MiB', () => padded(2 ** 23)],
    ['64 levels', () => nested(64) + BOUNDED],
    ['30 judges all linked', () => allLinked(30, 1000)],
    [
      'a chain of 10,000 nodes',
      () =>
        `${HEAD}nodes:\n${many(10_000, (i) => `- {id: n${i}, kind: llm}\n`)}edges:\n${many(10_000, (i) => `- {from: n${i}, to: ${i < 9999 ? `n${i + 1}` : 'finalize'}}\n`)}${TAIL}`,
    ],
    [
      'a ring of 1,000 judges',
      () => sketch(many(1000, (i) => ` j${i}>j${(i + 1) % 1000}:on j${i}>finalize:ok`).trim()),
    ],
    [
      'a map of 10,000 keys',
      () => `state_schema:\n${many(10_000, (i) => `  k${i}: {type: list, merge: append_list}\n`)}${BOUNDED}`,
    ],
    [
      'a chain of 3,000 merges',
      () => `x-0: &m0 {k: 1}\n${many(3000, (i) => `x-${i + 1}: &m${i + 1} {<<: *m${i}}\n`)}${BOUNDED}`,
    ],
  ])('%s', async (_, text) => {
    // The server reads the text once for all four jobs, where the command line would for each.
    const { open, connection } = await startServer({ command: ['--max-old-space-size=1024', CLI, 'lsp'] });
    const { uri, diagnostics } = open(text(), 'untitled:a.pattern.yaml');
    expect((await diagnostics()).filter(({ severity }) => severity === 1)).toEqual([]);
    for (const [job, options] of Object.entries({
      explain: { format: 'text' },
      compile: { target: 'ir' },
      exportGraph: { format: 'mermaid' },
    }))
      expect(Object.keys(await connection.sendRequest(`patternYaml/${job}`, { uri, ...options }))).toContain('text');
  });

  test('10,000 findings are cut short, and all are fixed', () => {
    const { run } = folderWith({
      'a.yaml': `state_schema: {}\n${BOUNDED}`.replace(
        'id: mend',
        `id: mend\n    runner:\n      exclude_tools:\n${'      - no\n'.repeat(10_000)}#`,
      ),
    });
    expect(run('validate a.yaml').stdout).toMatch(/9000 more findings not shown[\s\S]*10000 warnings/);
    expect(run('validate --fix --strict a.yaml')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('10000 fixed'),
    });
  });
});
