import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { BOUNDED, edit, UNBOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const RICH = {
  textDocument: {
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true, tagSupport: { valueSet: [1] } },
    codeAction: { isPreferredSupport: true },
  },
};

test('squiggle, fix and close', async () => {
  const server = await startServer({ capabilities: RICH });
  expect(server.capabilities.textDocumentSync.change).toBe(2);
  const file = server.open(UNBOUNDED);
  const [diagnostic] = await file.diagnostics();
  expect(diagnostic).toMatchObject({
    source: 'pattern-yaml',
    code: 'UNBOUNDED_CYCLE',
    severity: 1,
    range: { start: { line: 23, character: 8 } },
    relatedInformation: [{ location: { uri: file.uri } }],
  });
  expect(readFileSync(fileURLToPath(diagnostic.codeDescription.href), 'utf8')).toMatch(/^# UNBOUNDED_CYCLE/);

  const [fix] = await file.ask('codeAction', 'check');
  expect(fix).toMatchObject({ kind: 'quickfix', isPreferred: true });
  expect(file.applied(fix.edit.changes[file.uri])).toBe(BOUNDED);
  const [all, ...others] = await file.ask('codeAction', 'id', {
    context: { diagnostics: [], only: ['source.fixAll'] },
  });
  expect([file.applied(all.edit.changes[file.uri]), others]).toEqual([BOUNDED, []]);

  file.close();
  await expect.poll(file.codes).toEqual([]);
});

test('every edit names its version of the text, for a client that takes that', async () => {
  const server = await startServer({
    capabilities: { ...RICH, workspace: { workspaceEdit: { documentChanges: true } } },
  });
  const file = server.open(UNBOUNDED);
  const editsOf = async (word, only) =>
    (await file.ask('codeAction', word, { context: { diagnostics: [], only: [only] } }))[0].edit;
  const ofVersion = (version) => ({
    documentChanges: [{ textDocument: { uri: file.uri, version }, edits: expect.any(Array) }],
  });
  const [fix, all] = [await editsOf('check', 'quickfix'), await editsOf('id', 'source.fixAll')];
  expect([fix, all]).toEqual([ofVersion(1), ofVersion(1)]);
  expect(file.applied(fix.documentChanges[0].edits)).toBe(BOUNDED);

  file.replace(UNBOUNDED, `${BOUNDED}x-scenarios: []\n`);
  expect(await editsOf('x-scen', 'refactor')).toEqual(ofVersion(2));
  expect(await file.ask('rename', 'mend', { newName: 'polish' })).toEqual(ofVersion(2));
});

test('other YAML gets nothing; a pattern stays one while it is half typed', async () => {
  const server = await startServer();
  const other = server.open('services: [broken\n');
  const file = server.open(BOUNDED);
  await file.diagnostics();
  for (const method of ['hover', 'completion', 'codeAction', 'documentSymbol', 'codeLens', 'semanticTokens/full'])
    expect(await other.ask(method, 'serv')).toBeNull();
  expect(other.published()).toEqual([]);

  file.replace(BOUNDED, 'nod');
  expect(await file.diagnostics()).toHaveLength(1);
  file.replace('nod', 'services: {web: {}}');
  expect(await file.diagnostics()).toEqual([]);
});

test('a new file gets completion before it gets findings, and other YAML does not', async () => {
  const server = await startServer();
  const offered = async (text, triggerKind = 1) => {
    const file = server.open(text, `untitled:${encodeURIComponent(text)}${triggerKind}`);
    return (await file.ask('completion', '', { context: { triggerKind } }))?.items.map(({ label }) => label);
  };
  expect(await offered('')).toEqual([
    'review loop',
    'straight line',
    'score gate',
    'parallel research',
    'human approval',
  ]);
  expect(await offered('id: a\ncategory: b\ndesc')).toContain('description');
  expect([await offered(' ', 2), await offered('na'), await offered('category: b\ntitle: c\n')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(server.got('textDocument/publishDiagnostics')).toEqual([]);
});

test('compile uses the unsaved text, and with errors gives the first', async () => {
  const server = await startServer();
  const file = server.open(BOUNDED);
  const compile = () => server.connection.sendRequest('patternYaml/compile', { uri: file.uri, target: 'ir' });
  file.replace(': 3', ': 5');
  expect(JSON.parse((await compile()).text).defaults).toEqual({ max_iterations: 5 });
  file.replace(': 5', ': x');
  expect(await compile()).toMatchObject({ refusal: expect.stringContaining('1 error'), range: { start: { line: 5 } } });
});

test('a refused rename is an error with the reason, and the server goes on', async () => {
  const file = (await startServer()).open(BOUNDED);
  await expect(file.ask('rename', 'mend', { newName: 'write' })).rejects.toThrow('another node');
  await expect(file.ask('hover', '', { position: null })).rejects.toThrow('could not answer');
  expect(await file.ask('definition', 'mend')).toMatchObject([{ range: { start: { line: 13 } } }]);
});

test('an artifact and a tool are found and renamed', async () => {
  const settings = 'artifacts: {primary: out.md}, runner: {mode: plan, force_tool: db.read}';
  const text = `id: p
version: 1
category: c
description: Writes out.md with db.read
nodes:
  - {id: a, kind: llm, ${settings}, guardrails: {tool_call_budget: {db.read: 2}}}
edges: [{from: a, to: finalize}]
finalize: {artifact: out.md}
`;
  const file = (await startServer({ command: ['dist/server.mjs'] })).open(text);
  const renamed = async (word, newName) =>
    file.applied((await file.ask('rename', word, { newName })).changes[file.uri]);
  expect(await file.ask('definition', 'out.md')).toMatchObject([{ range: { start: { line: 5 } } }]);
  expect(await file.ask('references', 'db.read')).toHaveLength(2);
  expect(await file.ask('documentHighlight', 'out.md')).toMatchObject([{ kind: 3 }, { kind: 2 }]);
  expect(await file.ask('prepareRename', 'db.read')).toMatchObject({ placeholder: 'db.read' });
  expect(await renamed('out.md', '결과/a b.md')).toBe(text.replaceAll(': out.md', ': 결과/a b.md'));
  expect(await renamed('db.read', 'db.get')).toBe(text.replace(/(?<!with )db\.read/g, 'db.get'));
});

describe('an editor with few capabilities', () => {
  test.each([[[CLI, 'lsp']], [['dist/server.mjs']]])(
    'starts it without a transport, and gets plain answers (%#)',
    async (command) => {
      const server = await startServer({ command });
      const file = server.open(edit(BOUNDED, 'edges:\n', 'edges:\n  - \n'));
      expect((await file.ask('hover', 'max_it')).contents).toMatchObject({
        kind: 'plaintext',
        value: expect.not.stringMatching(/\*\*|&emsp;|:--/),
      });
      expect(JSON.stringify(await file.ask('completion', 'edges:\n  - '))).toMatch(
        /^(?!.*(?:\$\{|"command")).*"label":"edge"/,
      );
      expect((await file.ask('documentSymbol'))[0].location.uri).toBe(file.uri);
      expect(
        server
          .got('workspace/configuration')
          .concat(server.got('client/registerCapability'), server.got('patternYaml/checked')),
      ).toEqual([]);
    },
  );
  test('gets only what it has declared', async () => {
    const extras = async (capabilities) => {
      const file = (await startServer({ capabilities })).open(
        edit(UNBOUNDED, 'edges:', '  - {id: idle, kind: llm}\nedges:'),
      );
      const all = [
        await file.diagnostics(),
        await file.ask('codeAction', 'check'),
        await file.ask('completion', 'kind: '),
      ];
      return [
        ...new Set(JSON.stringify(all).match(/relatedInformation|codeDescription|tags|isPreferred|insertTextMode/g)),
      ].sort();
    };
    expect(await extras({})).toEqual([]);
    expect(await extras(RICH)).toEqual(['codeDescription', 'isPreferred', 'relatedInformation', 'tags']);
  });
  test('gets fixes as commands, if it takes nothing else', async () => {
    const server = await startServer({ capabilities: { workspace: { applyEdit: true } } });
    const file = server.open(UNBOUNDED);
    const [command] = await file.ask('codeAction', 'check');
    await server.connection.sendRequest('workspace/executeCommand', command);
    expect(file.applied(server.got('workspace/applyEdit')[0].edit.changes[file.uri])).toBe(BOUNDED);
  });
  test.each([
    ['Visual Studio Code', '\n    to'],
    ['Neovim', '\n  to'],
  ])('%s gets snippets indented for the way it inserts them', async (name, part) => {
    const capabilities = { textDocument: { completion: { completionItem: { snippetSupport: true } } } };
    const file = (await startServer({ capabilities, clientInfo: { name } })).open(
      edit(BOUNDED, 'edges:\n', 'edges:\n  - \n'),
    );
    const { items } = await file.ask('completion', 'edges:\n  - ');
    expect(items.find(({ label }) => label === 'edge').textEdit.newText).toContain(part);
  });
});

test('the layout engine and the shared generated code are not among what the server loads at start', () => {
  const read = (name) => readFileSync(`dist/${name}`, 'utf8');
  expect(read('server.mjs')).not.toMatch(/(?:from|import)"\.\//);
  for (const [name, word] of [
    ['panel/layout-worker.js', 'org.eclipse.elk'],
    ['shared-code.mjs', 'add_conditional_edges'],
  ])
    expect([read(name).includes(word), read('server.mjs').includes(word)]).toEqual([true, false]);
});
