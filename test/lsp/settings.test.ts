import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { DISK } from '../../server/src/node/disk';
import { folderWith } from '../support/cli';
import { BOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const WARNED = `odd: 1\n${BOUNDED}`;
const SILENCING = '{"rules": {"UNKNOWN_KEY": "off"}}';
const WATCHING = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };

test("the editor's apply from the first diagnostics, and on a change", async () => {
  const server = await startServer({
    capabilities: { workspace: { configuration: true } },
    settings: { rules: { UNKNOWN_KEY: 'info' } },
  });
  const file = server.open(WARNED);
  await file.diagnostics();
  expect(file.published()[0].diagnostics).toMatchObject([{ severity: 3 }]);
  server.connection.sendNotification('workspace/didChangeConfiguration', {
    settings: { patternYaml: { rules: { UNKNOWN_KEY: 'off' }, recursionLimit: 7 } },
  });
  await expect.poll(file.codes).toEqual(['RECURSION_LIMIT_EXCEEDED']);
});

test.each([null, {}])('the reply %j does not erase the initialization options', async (settings) => {
  const server = await startServer({
    capabilities: { workspace: { configuration: true } },
    initializationOptions: { settings: { rules: { UNKNOWN_KEY: 'off' } } },
    settings,
  });
  expect(await server.open(WARNED).diagnostics()).toEqual([]);
});

test('a mistyped code leaves the levels beside it in force', async () => {
  const server = await startServer({
    initializationOptions: { settings: { rules: { UNKOWN_NODE: 'off', UNKNOWN_KEY: 'off' } } },
  });
  expect(await server.open(WARNED).diagnostics()).toEqual([]);
  expect(server.got('window/showMessage')).toMatchObject([
    { message: expect.stringContaining("Did you mean 'UNKNOWN_NODE'?") },
  ]);
});

test('each workspace folder has its own, also one that is added later, until it is removed', async () => {
  const { path } = folderWith();
  const [one, two] = ['one', 'two'].map((name) => ({ name, uri: pathToFileURL(path(name)).href }));
  const byFolder = { [one.uri]: { rules: { UNKNOWN_KEY: 'off' } }, [two.uri]: { exclude: ['old/*.yaml'] } };
  const server = await startServer({
    capabilities: { workspace: { configuration: true, workspaceFolders: true } },
    workspaceFolders: [one],
    settings: (scope) => byFolder[scope] ?? {},
  });
  const [first, second] = [one, two].map(({ uri }) => server.open(WARNED, `${uri}/old/a.yaml`));
  expect([await first.diagnostics(), await second.diagnostics()]).toMatchObject([[], [{ code: 'UNKNOWN_KEY' }]]);
  server.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
    event: { added: [two], removed: [one] },
  });
  await expect.poll(() => [first.codes(), second.codes()]).toEqual([['UNKNOWN_KEY'], []]);
});

test('the settings file wins, applies at once, and a bad one is named once', async () => {
  const folder = folderWith({ '.pattern-yaml.json': '{"rules": {"UNKNOWN_KEY": "error"}}' });
  const uriOf = (name) => pathToFileURL(folder.path(name)).href;
  const server = await startServer({
    rootUri: uriOf(''),
    initializationOptions: { settings: { rules: { UNKNOWN_KEY: 'off' }, include: ['흐름/*.yaml'] } },
  });
  const rewrite = (config) => {
    folder.write('.pattern-yaml.json', config);
    server.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uriOf('.pattern-yaml.json'), type: 2 }],
    });
  };
  const file = server.open(WARNED, uriOf('a b.yaml'));
  expect(await file.diagnostics()).toMatchObject([{ severity: 1 }]);
  expect(await server.open('', uriOf('흐름/new.yaml')).diagnostics()).toHaveLength(1);
  rewrite('{"exclude": ["a *"]}');
  await expect.poll(file.codes).toEqual([]);
  rewrite('{"exclude": 1}');
  file.replace('odd', 'odder');
  await file.diagnostics();
  expect(server.got('window/showMessage')).toMatchObject([
    { message: expect.stringContaining('.pattern-yaml.json: exclude must be a list') },
  ]);
});

test('in an editor that does not watch files, a new settings file applies at the next edit', async () => {
  const { path, write } = folderWith();
  const file = (await startServer()).open(WARNED, pathToFileURL(path('deep/a.yaml')).href);
  expect(await file.diagnostics()).toHaveLength(1);
  write('.pattern-yaml.json', SILENCING);
  file.replace('odd', 'odder');
  expect(await file.diagnostics()).toEqual([]);
});

test('in one that does, typing reads no file, and one above its folders applies after a pause', async () => {
  const { path, write } = folderWith();
  const stat = vi.fn(DISK.stat);
  const server = await startServer({ capabilities: WATCHING, host: { disk: { ...DISK, stat } } });
  const file = server.open(WARNED, pathToFileURL(path('root/a.yaml')).href);
  await file.diagnostics();
  expect(stat).toHaveBeenCalled();
  stat.mockClear();
  write('.pattern-yaml.json', SILENCING);
  file.replace('odd', 'odder');
  expect(await file.diagnostics()).toHaveLength(1);
  expect(stat).not.toHaveBeenCalled();
  await vi.waitUntil(() => file.codes().length === 0, { timeout: 60_000 });
});

test.each([
  ['file:///C:/work', 'file:///c%3A/work/old/a.yaml'],
  ['file:///c%3A/work/', 'file:///C:/work/old/a.yaml'],
  ['file:///c:/my%20(work)', 'file:///C%3a/my%20%28work%29/old/a.yaml'],
])('the folder %s holds %s', async (rootUri, uri) => {
  const server = await startServer({ rootUri, initializationOptions: { settings: { include: ['old/*.yaml'] } } });
  const file = server.open('', uri);
  expect(await file.diagnostics()).toHaveLength(1);
  const otherCase = uri.replace(/\/c/i, (drive) => (drive === '/c' ? '/C' : '/c'));
  expect(await file.ask('documentSymbol', '', { textDocument: { uri: otherCase } })).toEqual([]);
});
