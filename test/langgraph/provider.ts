// A stand-in for OpenAI's chat completions, on loopback. It refuses what the real one refuses in our requests.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

function faultIn({ messages, tools = [], tool_choice: choice }) {
  const names = tools.map((tool) => tool.function.name);
  if (names.some((name) => !/^[\w-]{1,64}$/.test(name))) return `Invalid tool name among ${names}`;
  if (choice?.function && !names.includes(choice.function.name)) return 'tool_choice names no tool';
  if (typeof choice === 'string' && !['auto', 'none', 'required'].includes(choice)) return 'Invalid tool_choice';
  const asked = messages.flatMap(({ tool_calls: calls = [] }) => calls.map(({ id }) => id));
  const answered = messages.flatMap(({ tool_call_id: id }) => id ?? []);
  return asked.join() === answered.join() ? undefined : 'Each tool call needs its answer';
}

/** Each answer is a text or a list of calls, in turn. */
export async function startProvider(answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const fault = faultIn(body);
    const number = requests.push(body);
    const answer = answers[number - 1];
    const callOf = ({ name, args }, i) => ({
      id: `call_${number}_${i}`,
      type: 'function',
      function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
    });
    const message =
      typeof answer === 'string' ? { content: answer } : { content: null, tool_calls: answer.map(callOf) };
    const completion = {
      id: `completion_${number}`,
      object: 'chat.completion',
      created: 0,
      model: body.model,
      choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 10, completion_tokens: 2, total_tokens: 12 },
    };
    response.writeHead(fault ? 400 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(fault ? { error: { message: fault } } : completion));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

const verdict = (route) => JSON.stringify({ reason: 'Because.', suggestions: [], score: 0.5, route });

/** For examples/code-repair: a search that is approved, a call that cannot be read, and a verdict that cannot be. */
export const REPAIR_ANSWERS = [
  'First patch.',
  '{"route": "stu',
  verdict('stuck'),
  ['a', 'b', 'c'].map((q) => ({ name: 'web_search', args: { q } })),
  [{ name: 'web_search', args: '{"q": ' }],
  'Second patch.',
  verdict('green'),
];
