import { renameSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { BOUNDED, UNBOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const [CREATED, CHANGED, DELETED] = [1, 2, 3];

test('Check Workspace reports on the patterns that are not open, and keeps up with them', async () => {
  const folder = folderWith({
    '흐름/a.yaml': UNBOUNDED,
    'b.yaml': BOUNDED,
    'legacy.pattern.yaml': Buffer.from([0x69, 0x64, 0x3a, 0x20, 0xb0, 0xa1]),
    'ir.json': JSON.stringify({ category: 'x', nodes: [{ kind: 'llm' }], finalize: {} }),
    'ignored/c.yaml': UNBOUNDED,
    '.gitignore': 'ignored\n',
  });
  const uriOf = (name) => pathToFileURL(folder.path(name)).href;
  const server = await startServer({ rootUri: uriOf(''), capabilities: { window: { workDoneProgress: true } } });
  const progress = [];
  server.connection.onUnhandledProgress(({ value }) => progress.push(value.kind));
  const problems = () =>
    [...new Map(server.got('textDocument/publishDiagnostics').map(({ uri, diagnostics }) => [uri, diagnostics]))]
      .flatMap(([uri, all]) =>
        all.map(({ code, message }) => `${decodeURI(uri.slice(uriOf('').length + 1))} ${code ?? message}`),
      )
      .sort();
  const after = (types, name) => {
    server.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [types].flat().map((type) => ({ uri: uriOf(name), type })),
    });
    return expect.poll(problems, { timeout: 60_000 });
  };

  const { text } = await server.connection.sendRequest('patternYaml/checkWorkspace', {});
  expect(text).toContain('Checked 3 patterns: 2 errors and 0 warnings.');
  expect(problems()).toEqual([expect.stringMatching(/^legacy.*not valid UTF-8/), '흐름/a.yaml UNBOUNDED_CYCLE']);
  await expect.poll(() => [...new Set(progress)]).toEqual(['begin', 'report', 'end']);

  rmSync(folder.path('legacy.pattern.yaml'));
  await after(DELETED, 'legacy.pattern.yaml').toEqual(['흐름/a.yaml UNBOUNDED_CYCLE']);
  const open = server.open(BOUNDED, uriOf('흐름/a.yaml'));
  await expect.poll(problems).toEqual([]);
  open.close();
  await expect.poll(problems).toEqual(['흐름/a.yaml UNBOUNDED_CYCLE']);
  renameSync(folder.path('흐름'), folder.path('moved'));
  await after(CREATED, 'moved').toEqual(['moved/a.yaml UNBOUNDED_CYCLE']);
  rmSync(folder.path('moved'), { recursive: true });
  await after(DELETED, 'moved').toEqual([]);
  for (const types of [[CHANGED], [CREATED], [DELETED, CREATED]]) {
    folder.write('swapped/d.yaml', BOUNDED);
    folder.write('swapped/e.yaml', UNBOUNDED);
    await after(CREATED, 'swapped').toEqual(['swapped/e.yaml UNBOUNDED_CYCLE']);
    rmSync(folder.path('swapped'), { recursive: true });
    for (const name of ['d', 'f']) folder.write(`swapped/${name}.yaml`, UNBOUNDED);
    await after(types, 'swapped').toEqual(['swapped/d.yaml UNBOUNDED_CYCLE', 'swapped/f.yaml UNBOUNDED_CYCLE']);
    rmSync(folder.path('swapped'), { recursive: true });
    await after(DELETED, 'swapped').toEqual([]);
  }
  folder.write('b.yaml', UNBOUNDED);
  await after(CHANGED, 'b.yaml').toEqual(['b.yaml UNBOUNDED_CYCLE']);
  folder.write('b.yaml', BOUNDED);
  folder.write('.pattern-yaml.json', '{"maxModelCalls": 2}');
  await after(CREATED, '.pattern-yaml.json').toEqual(['b.yaml WORST_CASE_OVER_BUDGET']);
});
