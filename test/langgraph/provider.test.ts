import { ChatOpenAI } from '@langchain/openai';
import { expect, test } from 'vitest';
import { edit, example } from '../support/engine';
import { APPROVE, equipped, requestsIn } from './fakes';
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
