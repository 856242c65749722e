import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { chainOfLoops, manyRoutes } from '../../bench/patterns.mjs';
import { ON_NODE } from '../../server/src/node/host';
import { CLI } from '../support/cli';
import { BOUNDED, UNBOUNDED } from '../support/engine';
import { frame, framed, messagesOf, serverInProcess, startServer } from '../support/lsp';

const [PARSE_ERROR, INVALID_REQUEST, NOT_INITIALIZED, CANCELLED] = [-32700, -32600, -32002, -32800];
const TEMPLATES = { id: 'last', method: 'patternYaml/templates', params: {} };

/** Each answer's id and error code, up to the one whose id is `last`. */
async function outcomes(messages) {
  await vi.waitUntil(() => messages.some(({ id }) => id === 'last'), { timeout: 60_000, interval: 2 });
  return messages.filter(({ method }) => !method).map(({ id, error }) => [id, error?.code]);
}

test.each([
  ['a body that is not JSON', frame('{"id": 1,'), PARSE_ERROR],
  ['an empty body', frame(''), PARSE_ERROR],
  ['a length that is too short', frame('{"jsonrpc":"2.0","method":"한글"}', 20), PARSE_ERROR],
  ['a length that is too long', frame('{"jsonrpc":"2.0","method":"x"}', 45), PARSE_ERROR],
  ['a length that is never reached', frame('{}', 5000), PARSE_ERROR],
  ['a length that is no number', frame('{}', 'two'), PARSE_ERROR],
  ['a length past the limit', frame('{}', 2 ** 40), PARSE_ERROR],
  ['no length', 'Content-Type: text\r\n\r\n{}', PARSE_ERROR],
  ['a header that is none', 'hello\r\n\r\n', PARSE_ERROR],
  ['a cancellation of nothing', framed({ method: '$/cancelRequest' }), PARSE_ERROR],
  ['null', frame('null'), INVALID_REQUEST],
  ['a list', frame('[1]'), INVALID_REQUEST],
])('after %s, the next request is answered, whole or byte by byte', async (_, bad, code) => {
  const bytes = Buffer.from(bad + framed(TEMPLATES));
  for (const pieces of [[bytes], Array.from(bytes, (byte) => Buffer.of(byte))]) {
    const { child } = await startServer();
    const messages = messagesOf(child);
    for (const piece of pieces) child.stdin.write(piece);
    expect(await outcomes(messages)).toEqual([
      [null, code],
      ['last', undefined],
    ]);
  }
});

test('a request before initialize, a second initialize and a request after shutdown are refused', async () => {
  const child = serverInProcess();
  const messages = messagesOf(child);
  const initialize = { method: 'initialize', params: { capabilities: {} } };
  const open = { textDocument: { uri: 'untitled:a', languageId: 'yaml', version: 1, text: UNBOUNDED } };
  child.stdin.write(
    framed(
      { ...TEMPLATES, id: 1 },
      { id: 2, ...initialize },
      { id: 3, ...initialize },
      { id: 4, method: 'shutdown' },
      { method: 'textDocument/didOpen', params: open },
      { id: 5, method: 'shutdown' },
      TEMPLATES,
    ),
  );
  expect(await outcomes(messages)).toEqual([
    [1, NOT_INITIALIZED],
    [2, undefined],
    [3, INVALID_REQUEST],
    [4, undefined],
    [5, INVALID_REQUEST],
    ['last', INVALID_REQUEST],
  ]);
});

test('a request that is cancelled before its turn is dropped, and the next is answered', async () => {
  const { child } = await startServer();
  const messages = messagesOf(child);
  child.stdin.write(framed({ ...TEMPLATES, id: 1 }, TEMPLATES, { method: '$/cancelRequest', params: { id: 1 } }));
  expect(await outcomes(messages)).toEqual([
    [1, CANCELLED],
    ['last', undefined],
  ]);
});

const hoverIn = (uri, id) => ({
  id,
  method: 'textDocument/hover',
  params: { textDocument: { uri }, position: { line: 2, character: 1 } },
});
const editOf = (uri, text) => ({
  method: 'textDocument/didChange',
  params: { textDocument: { uri, version: 2 }, contentChanges: [{ text }] },
});
const order = (messages) => messages.map(({ id, method }) => id ?? method);

test('the requests behind an edit are answered before its diagnostics', async () => {
  const { child, open } = await startServer();
  const { uri, diagnostics } = open(BOUNDED);
  await diagnostics();
  const messages = messagesOf(child);
  child.stdin.write(framed(editOf(uri, UNBOUNDED), ...[1, 2, 3].map((id) => hoverIn(uri, id))));
  await expect.poll(() => order(messages)).toEqual([1, 2, 3, 'textDocument/publishDiagnostics']);
});

test('a request that arrives during a check is answered before that check ends', async () => {
  let onTurn = () => {};
  const nextTurn = () => {
    onTurn();
    return ON_NODE.nextTurn();
  };
  const { child, open } = await startServer({ host: { nextTurn } });
  const { uri, diagnostics } = open(BOUNDED);
  await diagnostics();
  const messages = messagesOf(child);
  // The first turn ends the wait for the inbox, and the second follows the first slice of work.
  let turns = 0;
  onTurn = () => ++turns === 2 && child.stdin.write(framed(hoverIn(uri, 1)));
  child.stdin.write(framed(editOf(uri, chainOfLoops(1000))));
  await vi.waitUntil(() => messages.length === 2, { timeout: 60_000 });
  expect(order(messages)).toEqual([1, 'textDocument/publishDiagnostics']);
});

test('an SVG is laid out on another thread, and hovers are answered meanwhile', async () => {
  let hovered: Promise<unknown> | undefined;
  const startLayoutWorker = async (script) => {
    const worker = await ON_NODE.startLayoutWorker(script);
    hovered = file.ask('hover', 'categ');
    return worker;
  };
  const { connection, open } = await startServer({ host: { startLayoutWorker } });
  const file = open(manyRoutes(10));
  const { text } = await connection.sendRequest('patternYaml/exportGraph', { uri: file.uri, format: 'svg' });
  expect(text).toMatch(/^<svg.*r0/s);
  expect(await Promise.race([hovered, 'still waiting'])).toHaveProperty('contents');
});

test('a layout worker that cannot start is a refusal', async () => {
  const { connection, open } = await startServer({ host: { home: 'file:///nowhere/' } });
  expect(await connection.sendRequest('patternYaml/exportGraph', { uri: open(BOUNDED).uri, format: 'svg' })).toEqual({
    refusal: expect.stringContaining('layout-worker.js'),
  });
});

test.each([
  [true, 0],
  [false, 1],
])('the server ends with its input (after shutdown: %s)', async (isShutDown, code) => {
  const { child, connection } = await startServer({ command: [CLI, 'lsp', '--stdio'] });
  if (isShutDown) await connection.sendRequest('shutdown');
  child.stdin.end();
  expect((await once(child, 'exit'))[0]).toBe(code);
});

test.each([
  [['--lang', 'ko', 'lsp'], undefined, true],
  [['lsp', '--stdio', '--lang=ko'], 'en', true],
  [['--lang', 'en', 'lsp'], 'ko', false],
  [['lsp'], 'ko', true],
])('%j with the locale %s speaks Korean: %s', async (args, locale, isKorean) => {
  const [{ message }] = await (await startServer({ command: [CLI, ...args], locale })).open(UNBOUNDED).diagnostics();
  expect(/\p{Script=Hangul}/u.test(message)).toBe(isKorean);
});
