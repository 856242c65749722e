// A workspace that is on no disk: the server reads it through the extension.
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
