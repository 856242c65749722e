import { spawn } from 'node:child_process';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI } from './cli';

/** The built server, and as much of an editor as the tests need. */
export async function startServer({ command = [CLI, 'lsp', '--stdio'], settings = {}, ...initialize } = {}) {
  const child = spawn(process.execPath, command, { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  // Writes are queued, and one that is still waiting when the server ends would fail.
  let lastWrite = Promise.resolve();
  const notify = (method, params) => {
    lastWrite = connection.sendNotification(method, params);
    return lastWrite;
  };
  onTestFinished(async () => {
    await lastWrite;
    connection.dispose();
    child.kill();
  });
  const received = [];
  const record = (method, params) => {
    received.push({ method, ...params });
    return method === 'workspace/configuration'
      ? params.items.map(({ scopeUri }) => (typeof settings === 'function' ? settings(scopeUri) : settings))
      : null;
  };
  connection.onNotification(record);
  connection.onRequest(record);
  connection.listen();
  const { capabilities } = await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities: {},
    ...initialize,
  });
  await notify('initialized', {});
  const got = (method) => received.filter((message) => message.method === method);

  function open(text, uri = `untitled:${received.length}-${text.length}`) {
    let document = TextDocument.create(uri, 'yaml', 1, text);
    notify('textDocument/didOpen', {
      textDocument: { uri, languageId: 'yaml', version: 1, text },
    });
    const published = () => got('textDocument/publishDiagnostics').filter((message) => message.uri === uri);
    const change = ({ start, end, text: inserted }) => {
      const contentChanges = [
        { range: { start: document.positionAt(start), end: document.positionAt(end) }, text: inserted },
      ];
      document = TextDocument.create(
        uri,
        'yaml',
        document.version + 1,
        TextDocument.applyEdits(document, [{ range: contentChanges[0].range, newText: inserted }]),
      );
      return notify('textDocument/didChange', {
        textDocument: { uri, version: document.version },
        contentChanges,
      });
    };
    return {
      uri,
      published,
      change,
      text: () => document.getText(),
      replace: (from, to) =>
        change({
          start: document.getText().indexOf(from),
          end: document.getText().indexOf(from) + from.length,
          text: to,
        }),
      applied: (edits) => TextDocument.applyEdits(document, edits),
      close: () => notify('textDocument/didClose', { textDocument: { uri } }),
      /** Those of the present version. */
      diagnostics: () =>
        vi.waitUntil(() => published().findLast(({ version }) => version === document.version)?.diagnostics, {
          timeout: 60_000,
          interval: 2,
        }),
      codes: () =>
        published()
          .at(-1)
          ?.diagnostics.map(({ code }) => code),
      /** At the end of the last `word` in the text. */
      ask(method, word = '', more = {}) {
        const position = document.positionAt(document.getText().lastIndexOf(word) + word.length);
        return connection.sendRequest(`textDocument/${method}`, {
          textDocument: { uri },
          position,
          range: { start: position, end: position },
          context: { diagnostics: [] },
          ...more,
        });
      },
    };
  }
  return { child, connection, capabilities, got, open };
}
