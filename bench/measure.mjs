import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { chainOfLoops } from './patterns.mjs';
import { Session, URI } from './session.mjs';

const STARTS = 5;
const EDITS = 31;
const BROKEN_AT_ONCE = 20;
/** No new sample is started after this, and a server that does not get through a file within it is given up on. */
export const PATIENCE_MS = 30_000;

/** Makes every edit a text that no server has seen. */
let serial = 0;

/**
 * The median time of an action, in milliseconds. `between` is not timed.
 * @param {number} count
 * @param {() => Promise<unknown> | unknown} action
 * @param {() => Promise<unknown> | unknown} [between]
 */
export async function median(count, action, between) {
  const times = [];
  const deadline = performance.now() + PATIENCE_MS;
  for (let run = 0; run < count && performance.now() < deadline; run++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
    await between?.();
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/**
 * Times edits to a line in the middle of the file, and checks that each has the effect that it is meant to have.
 * @param {Session} session
 * @param {string} text
 * @param {number} count
 */
function editor(session, text, count) {
  const lines = text.split('\n');
  const starting = (/** @type {string} */ start) =>
    lines.flatMap((line, index) => (line.startsWith(start) ? [index] : []));
  const middle = (/** @type {string} */ start) => {
    const all = starting(start);
    return all[all.length >> 1];
  };
  const [prompt, target] = [middle('    system_append:'), middle('    to: mend_')];
  const edit = async (/** @type {number} */ line, /** @type {string} */ written) => {
    const diagnostics = session.nextDiagnostics();
    await session.replaceLine(line, written);
    return /** @type {{ severity: number }[]} */ (await diagnostics);
  };
  const hasError = (/** @type {{ severity: number }[]} */ diagnostics) =>
    diagnostics.some(({ severity }) => severity === 1);
  const keepValid = () => `    system_append: Be brief ${serial++}`;
  /** @type {Promise<unknown> | undefined} */
  let pending;
  const editPrompt = () => edit(prompt, keepValid());
  const targets = starting('    to: mend_');
  const spread = targets.filter((_, i) => i % Math.ceil(targets.length / BROKEN_AT_ONCE) === 0);
  /** Breaks another of 20 references, or breaks one of them anew. */
  const breakOneOfMany = () => {
    const line = spread[serial % spread.length];
    return edit(line, `${lines[line]}x${serial++}`);
  };
  /**
   * @param {() => Promise<unknown>} change
   * @param {string} method
   * @param {number} line
   * @param {number} character
   */
  const thenAsk = (change, method, line, character) =>
    median(
      count,
      async () => {
        pending = change();
        /** @type {{ items?: unknown[], contents?: unknown } | null} */
        const answer = await session.connection.sendRequest(method, {
          textDocument: { uri: URI },
          position: { line, character },
        });
        assert(answer?.contents ?? answer?.items?.length, `${method} gave nothing`);
      },
      () => pending,
    );
  return {
    valid: () => median(count, async () => assert(!hasError(await edit(prompt, keepValid())))),
    unclosedQuote: () =>
      median(count, async () => assert(hasError(await edit(prompt, `    system_append: "Be brief ${serial++}`)))),
    async brokenReference() {
      const time = await median(count, () => edit(target, `${lines[target]}x${serial++}`));
      await edit(target, lines[target]);
      return time;
    },
    manyBrokenReferences: () => median(count, breakOneOfMany),
    hoverOnKeyWhileBroken: () => thenAsk(breakOneOfMany, 'textDocument/hover', prompt, 6),
    hoverOnNodeWhileBroken: () => thenAsk(breakOneOfMany, 'textDocument/hover', middle('  - id: check_'), 10),
    hover: () => thenAsk(editPrompt, 'textDocument/hover', prompt, 6),
    completion: () => thenAsk(editPrompt, 'textDocument/completion', middle('    kind: llm'), 10),
  };
}

/**
 * @param {string[]} command
 * @param {number} size
 * @returns {Promise<Record<string, number>>}
 */
export async function measureServer(command, size) {
  const text = chainOfLoops(size);
  /** @type {Session[]} */
  const started = [];
  const start = (/** @type {string} */ content) => started[started.push(new Session(command)) - 1].open(content);
  const startUp = await median(
    STARTS,
    () => start(text),
    () => started.pop()?.close(),
  );

  /** @param {string} content */
  const settled = async (content) => {
    await start(content);
    // The peer checks again when its settings arrive. A request is answered only after that.
    await sleep(600);
    await started[0].connection.sendRequest('textDocument/hover', {
      textDocument: { uri: URI },
      position: { line: 0, character: 0 },
    });
    await sleep(600);
    return editor(started[0], content, EDITS);
  };
  /** @param {(edits: ReturnType<typeof editor>) => Promise<number>} measure */
  const inNewServer = async (measure) => {
    const time = await measure(await settled(text));
    await started.pop()?.close();
    return time;
  };
  const whileBroken = {
    'new server, up to 20 broken references: edit to diagnostics (ms)': await inNewServer((edits) =>
      edits.manyBrokenReferences(),
    ),
    'new server, up to 20 broken references: edit, then hover on a key (ms)': await inNewServer((edits) =>
      edits.hoverOnKeyWhileBroken(),
    ),
    'new server, up to 20 broken references: edit, then hover on a node (ms)': await inNewServer((edits) =>
      edits.hoverOnNodeWhileBroken(),
    ),
  };
  const plain = await settled(text);
  const figures = {
    'start to first diagnostics (ms)': startUp,
    'edit to diagnostics: stays valid (ms)': await plain.valid(),
    'edit to diagnostics: breaks a reference (ms)': await plain.brokenReference(),
    'edit to diagnostics: unclosed quote (ms)': await plain.unclosedQuote(),
    'edit, then hover (ms)': await plain.hover(),
    'edit, then completion (ms)': await plain.completion(),
    ...whileBroken,
    'peak memory (MB)': (await started.pop()?.close()) ?? Number.NaN,
  };
  const opening = settled(chainOfLoops(size, { aliased: true }));
  const opened = await Promise.race([opening, sleep(PATIENCE_MS, undefined, { ref: false })]);
  const aliased = (await opened?.valid()) ?? Number.POSITIVE_INFINITY;
  started.pop()?.process.kill();
  return { ...figures, 'edit to diagnostics: most nodes use one alias (ms)': aliased };
}
