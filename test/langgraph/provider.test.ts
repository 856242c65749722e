import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ChatOpenAI } from '@langchain/openai';
import { expect, test } from 'vitest';
import { blocksOf } from '../support/docs';
import { edit, example } from '../support/engine';
import { APPROVE, equipped, requestsIn } from './fakes';
import { compiled, newFolder } from './perform';
import { REPAIR_ANSWERS, startProvider } from './provider';

test("a provider's own client runs a pattern to its artifact", async () => {
  const { url, requests } = await startProvider(REPAIR_ANSWERS);
  const model = new ChatOpenAI({ model: 'stand-in', apiKey: 'none', maxRetries: 0, configuration: { baseURL: url } });
  const text = edit(example('code-repair'), 'kind: judge', 'kind: judge\n    runner: {max_loops: 2}');
  const { run, decide, ran } = await equipped(text, model, { names: ['web.search'] });
  expect(requestsIn(await run())).toHaveLength(2);
  const state = await decide(APPROVE, APPROVE);
  expect(state.artifacts).toEqual({ 'change.diff': 'Second patch.' });
  expect(state.__usage__).toMatchObject({
    model_calls: 7,
    tool_calls: { 'web.search': 2 },
    tokens: { patch: { total_tokens: 24 } },
  });
  expect([requests.length, ran.length]).toEqual([7, 2]);
  expect(requests[3].tool_choice).toEqual({ type: 'function', function: { name: 'web_search' } });
  expect(JSON.stringify(requests[4].messages)).toContain('web.search found b');
});

async function printedBy(program, pattern, answers) {
  const { url } = await startProvider(answers);
  const folder = newFolder({ 'graph.mjs': await compiled(example(pattern), 'langgraph-js'), 'main.mjs': program });
  const env = { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'none' };
  return (await promisify(execFile)(process.execPath, [folder.path('main.mjs')], { env })).stdout;
}

test("the manual's first program runs as it stands", async () => {
  const [program] = blocksOf('docs/langgraph.md', 'js');
  expect(await printedBy(program, 'review-loop', ['Notes.', '{"route": "approve"}'])).toBe('Notes.\n');
});

test("the manual's approval loop runs, also with its handler", async () => {
  const [loop, handlers] = blocksOf('docs/tools.md', 'js');
  const start = `import { Command, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { buildGraph, FINAL_ARTIFACT, guarded } from './graph.mjs';
const model = new ChatOpenAI({ model: 'stand-in' });
const webSearch = tool(() => 'Found.', { name: 'web_search', description: 'Search', schema: { type: 'object' } });
`;
  const answers = [0, 2, 3, 5, 6].map((i) => REPAIR_ANSWERS[i]);
  for (const program of [loop, handlers + edit(loop, '({},', '(handlers,')])
    expect(await printedBy(start + program, 'code-repair', answers)).toBe("Second patch. { 'web.search': 2 }\n");
});
