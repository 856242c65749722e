/**
 * The lines of an agent's debug stream, up to about this many bytes.
 * @param {number} bytes
 * @param {boolean} keepsHistory otherwise the steps are small, and very many
 */
export function* longRecording(bytes, keepsHistory) {
  /** @type {object[]} */
  const history = [];
  for (let step = 1, size = 0; size < bytes; step++) {
    const name = step % 2 ? 'agent' : 'tools';
    const calls = step % 2 ? [{ name: 'lookup', args: { q: 'x' }, id: `call${step}` }] : [];
    const message = { type: step % 2 ? 'ai' : 'tool', content: `Step ${step}. `.repeat(15), tool_calls: calls };
    const payloads = {
      task: { input: { messages: history, step }, triggers: [`branch:to:${name}`] },
      task_result: { result: { messages: [message], step: step + 1 }, error: null, interrupts: [] },
    };
    for (const [type, payload] of Object.entries(payloads)) {
      const line = `${JSON.stringify({ step, type, payload: { id: `task${step}`, name, ...payload } })}\n`;
      size += line.length;
      yield line;
    }
    if (keepsHistory) history.push(message);
  }
}
