// A workspace that is on no disk: the server reads it through the extension.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BOUNDED, UNBOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const ROOT = 'memory://repository/owner/name';

function serverOn(files, beforeAnswer = async () => {}) {
  const pathOf = ({ uri }) => decodeURIComponent(uri.slice(ROOT.length + 1));
  const under = (folder) =>
    Object.keys(files).flatMap((path) =>
      path.startsWith(folder && `${folder}/`) ? [path.slice(folder && folder.length + 1).split('/')] : [],
    );
  const answers = {
    'patternYaml/stat': async (params) => {
      await beforeAnswer();
      const text = params.uri.startsWith(ROOT) ? files[pathOf(params)] : undefined;
      if (params.uri.startsWith(`${ROOT}/`) && under(pathOf(params)).length > 0)
        return { value: { isFolder: true, size: 0, mtime: 1 } };
      return text === undefined ? { fault: 'not found' } : { value: { isFolder: false, size: text.length, mtime: 1 } };
    },
    'patternYaml/read': (params) => ({ value: Buffer.from(files[pathOf(params)]).toString('base64') }),
    'patternYaml/list': (params) => ({
      value: under(pathOf(params)).map(([name, more]) => ({ name, isFolder: more !== undefined })),
    }),
  };
  return startServer({ rootUri: ROOT, host: { disk: undefined }, initializationOptions: { extension: true }, answers });
}

test('its settings file applies from the first diagnostics', async () => {
  const server = await serverOn({ '.pattern-yaml.json': '\uFEFF{"maxModelCalls": 2}' });
  const file = server.open(BOUNDED, `${ROOT}/flows/a.yaml`);
  await file.diagnostics();
  expect(file.published()[0].diagnostics).toMatchObject([{ code: 'WORST_CASE_OVER_BUDGET' }]);
});

test('Check Workspace reads it', async () => {
  const server = await serverOn({ '흐름/a.yaml': UNBOUNDED, 'b.yaml': BOUNDED, 'node_modules/c.yaml': UNBOUNDED });
  const { text } = await server.connection.sendRequest('patternYaml/checkWorkspace', {});
  expect(text).toContain('Checked 2 patterns: 1 error');
  expect(server.got('textDocument/publishDiagnostics')).toMatchObject([{ uri: encodeURI(`${ROOT}/흐름/a.yaml`) }]);
});

test('a folder of runs in it is summed up', async () => {
  const [run, pattern] = ['run-01.py.jsonl', 'pattern.yaml'].map((name) =>
    readFileSync(`test/fixtures/runs/many/${name}`, 'utf8'),
  );
  const server = await serverOn({ 'runs/a.jsonl': run, 'runs/기록/b.jsonl': run });
  const candidates = [server.open(pattern, `${ROOT}/a.yaml`).uri];
  const at = { uris: [`${ROOT}/runs`], areMany: true, stamp: '' };
  const { view } = await server.connection.sendRequest('patternYaml/showRuns', { at, placement: {}, candidates });
  expect(view.picture.summary).toBe('2 runs of release_notes');
});

const OTHER = BOUNDED.replace('id: t', 'id: other');

test.each([
  [{ 'a-b.yaml': 'a_b_graph.py', 'a_b.yaml': 'a_b_2_graph.py' }, {}],
  [{ 'a-b.yaml': 'a_b_2_graph.py', 'a_b.yaml': 'a_b_graph.py' }, { 'a_b_graph.py': '"id": "other"' }],
  [{ 'a-b.yaml': 'a_b_graph.py', 'a_b.yaml': 'a_b_3_graph.py' }, { 'a_b_2.yaml': BOUNDED }],
  [{ 'a_b.yaml': 'a_b_graph.py' }, { 'a-b.yaml': 'services: {}' }],
])('the names for Python are %j beside %j', async (names, more) => {
  const server = await serverOn({ 'a-b.yaml': BOUNDED, 'a_b.yaml': OTHER, ...more });
  for (const [file, name] of Object.entries(names)) {
    const params = { uri: `${ROOT}/${file}`, folder: ROOT, name: 'a_b_graph.py' };
    expect(await server.connection.sendRequest('patternYaml/exportName', params)).toBe(name);
  }
});

test.each(['ir.json', 'graph.ts', 'svg'])('patterns with one stem get names of their own for .%s', async (end) => {
  const server = await serverOn({ 'A.yml': BOUNDED, 'a.pattern.yaml': BOUNDED, 'a.yaml': BOUNDED });
  const unsaved = server.open(BOUNDED, 'untitled:/a.yaml').uri;
  const names = [`${ROOT}/a.pattern.yaml`, `${ROOT}/a.yaml`, unsaved].map((uri) =>
    server.connection.sendRequest('patternYaml/exportName', { uri, folder: ROOT, name: `a.${end}` }),
  );
  expect(await Promise.all(names)).toEqual([2, 3, 4].map((count) => `a_${count}.${end}`));
});

test('a file holds a pattern if its buffer or its saved text is one', async () => {
  const server = await serverOn({ closed: BOUNDED, 'emptied.yaml': BOUNDED, 'filled.yaml': '', 'data.yaml': 'a: 1' });
  server.open('', `${ROOT}/emptied.yaml`);
  server.open(BOUNDED, `${ROOT}/filled.yaml`);
  const answers = ['closed', 'emptied.yaml', 'filled.yaml', 'data.yaml', 'new.yaml'].map((name) =>
    server.connection.sendRequest('patternYaml/holdsPattern', { uri: `${ROOT}/${name}` }),
  );
  expect(await Promise.all(answers)).toEqual([true, true, true, false, false]);
});

test('a request that waits for the settings is about the text as it was when it was sent', async () => {
  let release = () => {};
  const slow = new Promise((resolve) => {
    release = resolve;
  });
  const server = await serverOn({}, () => slow);
  const file = server.open(BOUNDED, `${ROOT}/a.yaml`);
  const definition = file.ask('definition', 'mend');
  await file.change({ start: 0, end: 0, text: '\n\n\n' });
  await server.connection.sendRequest('patternYaml/templates', {});
  release();
  expect(await definition).toMatchObject([{ range: { start: { line: 13 } } }]);
});
