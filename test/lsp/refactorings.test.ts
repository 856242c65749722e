import { expect, test } from 'vitest';
import { BOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const [INVOKED, AUTOMATIC, CONTENT_MODIFIED] = [1, 2, -32801];
const LITERALS = { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };
const LAZY = { ...LITERALS, dataSupport: true, disabledSupport: true, resolveSupport: { properties: ['edit'] } };

async function editorWith(codeAction, workspace = {}) {
  const server = await startServer({ capabilities: { textDocument: { codeAction }, workspace } });
  const file = server.open(BOUNDED);
  const at = (word, context = {}) => file.ask('codeAction', word, { context: { diagnostics: [], ...context } });
  return { server, file, at };
}

test('a client that can resolve gets the edit later, and only for the text that it asked about', async () => {
  const { server, file, at } = await editorWith(LAZY);
  const [action] = await at('from: mend', { triggerKind: INVOKED });
  expect(action).toEqual({
    title: 'Insert a step (7 → 9 steps)',
    kind: 'refactor.rewrite.insertStep',
    data: expect.anything(),
  });
  const resolve = () => server.connection.sendRequest('codeAction/resolve', action);
  expect(file.applied((await resolve()).edit.changes[file.uri])).toContain('from: mend\n    to: step');
  file.replace('edges:\n', 'edges:\n  # moved\n');
  await expect(resolve()).rejects.toMatchObject({ code: CONTENT_MODIFIED });
});

test('any other client gets the edit with the action, and no action that is disabled', async () => {
  const kinds = (actions) =>
    actions.map(({ kind, edit, disabled }) => `${kind.split('.')[2]} ${Boolean(edit)} ${Boolean(disabled)}`);
  expect(kinds(await (await editorWith(LITERALS)).at('id: check'))).toEqual([
    'addRoute true false',
    'askPerson true false',
    'handOver true false',
  ]);
  expect(kinds(await (await editorWith(LAZY)).at('id: check')).at(-1)).toBe('removeNode false true');
  const { server, file, at } = await editorWith({}, { applyEdit: true });
  await server.connection.sendRequest('workspace/executeCommand', (await at('id: check'))[0]);
  expect(file.applied(server.got('workspace/applyEdit')[0].edit.changes[file.uri])).toContain('[ok, redo, other]');
});

test.each([
  [{ triggerKind: AUTOMATIC }, 0],
  [{ only: ['quickfix'] }, 0],
  [{ only: ['refactor.extract'] }, 0],
  [{ triggerKind: AUTOMATIC, only: ['refactor'] }, 3],
  [{ only: ['refactor.rewrite'] }, 3],
  [{ only: ['refactor.rewrite.handOver'] }, 1],
])('the request %j gets %i', async (context, count) =>
  expect(await (await editorWith(LITERALS)).at('id: check', context)).toHaveLength(count),
);
