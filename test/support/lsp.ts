import { spawn } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { createConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { useLanguage } from '../../server/src/host/language';
import { serve } from '../../server/src/lsp/server';
import { ON_NODE } from '../../server/src/node/host';
import { FrameReader, FrameWriter } from '../../server/src/node/stdio';

/** The server's source on a pair of streams, in this process. `host` replaces parts of what Node gives it. */
export function serverInProcess(host = {}) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const writer = new FrameWriter(stdout);
  const home = `${pathToFileURL(process.cwd())}/`;
  serve({ ...ON_NODE, createConnection, reader: new FrameReader(stdin, writer), writer, home, ...host });
  return { stdin, stdout, kill: () => useLanguage('en') };
}

export const frame = (body, length = Buffer.byteLength(body)) => `Content-Length: ${length}\r\n\r\n${body}`;
export const framed = (...messages) =>
  messages.map((message) => frame(JSON.stringify({ jsonrpc: '2.0', ...message }))).join('');

/** Collects what the server writes from now on, in order. */
export function messagesOf({ stdout }) {
  const messages = [];
  new FrameReader(stdout, new FrameWriter(new PassThrough())).listen((message) => messages.push(message));
  return messages;
}

/** A server, and as much of an editor as the tests need. With `command`, it is the built one, in a process of its own. */
export async function startServer({ command, host, settings = {}, answers = {}, ...initialize } = {}) {
  const child = command
    ? spawn(process.execPath, command, { stdio: ['pipe', 'pipe', 'inherit'] })
    : serverInProcess(host);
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
    await child.kill();
  });
  const received = [];
  const record = (method, params) => {
    received.push({ method, ...params });
    return method === 'workspace/configuration'
      ? params.items.map(({ scopeUri }) => (typeof settings === 'function' ? settings(scopeUri) : settings))
      : (answers[method]?.(params) ?? null);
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
