import { expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { startServer } from '../support/lsp';

test('a burst of edits publishes nothing stale', async () => {
  const file = (await startServer()).open(chainOfLoops(1000));
  await file.diagnostics();
  for (let version = 2; version <= 200; version++)
    file.replace(version === 2 ? 'to: mend_0' : `to: v${version - 1}`, `to: v${version}`);
  await file.diagnostics();
  const published = file.published().slice(1);
  for (const { version, diagnostics } of published)
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining(`'v${version}'`) }]);
  const versions = published.map(({ version }) => version);
  expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
});
