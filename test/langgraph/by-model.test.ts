// Nodes without handlers, which the model runs within the pattern's budgets.
import { describe, expect, test } from 'vitest';
import { BY_MODEL } from './by-model';
import { APPROVE, call, equipped, inTurn, load, notingTools, requestsIn, resume, Scripted, verdictCall } from './fakes';

const searches = (count, prefix = 'q') =>
  Array.from({ length: count }, (_, i) => call('web_search', { q: prefix + i }));
const greedy = () => new Scripted((_, number) => [...searches(3, `${number}-`), call('lookup')]);
const without = { names: [] };

describe('a node without a handler', () => {
  test('gets the task, its prompt, the artifacts and the last critique, and writes its artifact', async () => {
    const redo = verdictCall({ route: 'redo', score: 0.2, reason: 'Too short.', suggestions: ['Add a date.'] });
    const model = inTurn('First.', redo, 'Second.', verdictCall({ route: 'ok' }));
    const state = await (await equipped(BY_MODEL.review, model, without)).run();
    expect(state.artifacts).toEqual({ 'out.md': 'Second.' });
    expect(state.__verdicts__).toMatchObject([{ route: 'redo', score: 0.2, reason: 'Too short.' }, { route: 'ok' }]);
    for (const part of ['Do it.', 'Write well.', 'First.', 'Too short.', 'Add a date.'])
      expect(model.requests[2].text).toContain(part);
    expect(model.requests[1].schemas[0].parameters.properties.route.enum).toEqual(['redo', 'ok']);
    const twice = { input_tokens: 20, output_tokens: 4, total_tokens: 24 };
    expect(state.__usage__).toEqual({ model_calls: 4, tool_calls: {}, tokens: { draft: twice, check: twice } });
  });

  test('fills the keys that it writes, and sees only those that it reads', async () => {
    const model = inTurn(
      [call('step_result', { notes: ['one'], total: 'many' })],
      [call('step_result', { notes: ['one'], total: 41 })],
      'two',
    );
    const state = await (await equipped(BY_MODEL.keys, model, without)).run({ task: 'x', secret: 'hidden' });
    expect(state).toMatchObject({ notes: ['one', 'two'], total: 41 });
    expect(model.requests[1].text).toContain('It needs "total", of type integer.');
    expect(model.requests[2].text).toContain('<state name="total">\n41');
    expect(model.requests[2].text).not.toContain('hidden');
  });

  test.each([
    ['text', 'review', 'Looks fine.'],
    ['an unlisted route', 'review', verdictCall({ route: 'OK' })],
    ['no score', 'scored', verdictCall({ route: 'graded' })],
    ['a score out of range', 'scored', verdictCall({ route: 'graded', score: 8 })],
  ])('that judges with %s spends its attempts, and no route is guessed', async (_, name, answer) => {
    const model = inTurn('Draft.', answer);
    const { run } = await equipped(BY_MODEL[name], model, without);
    await expect(run()).rejects.toThrow('The model gave "check" no usable answer in 2 attempts (max_loops).');
    await expect(run(null)).rejects.toThrow('no usable answer');
    expect(model.requests).toHaveLength(3);
  });

  test('costs no attempt when the provider fails, and the run can go on', async () => {
    const model = new Scripted((_, number) => (number === 1 ? Promise.reject(new Error('Overloaded')) : 'Done.'));
    const { run } = await equipped(BY_MODEL.execute, model, without);
    await expect(run()).rejects.toThrow('Overloaded');
    expect((await run(null)).__usage__.model_calls).toBe(1);
  });

  test('still waits if it is a judge that pauses for a person', async () => {
    const model = inTurn('Draft.');
    const { run } = await equipped(BY_MODEL.person, model, without);
    await run();
    await expect(run(null)).rejects.toThrow('still waits for a person');
    expect((await run(resume({ route: 'ok' }))).__usage__.model_calls).toBe(1);
  });

  test('may have a model of its own', async () => {
    const { buildGraph } = await load(BY_MODEL.review);
    const model = { draft: inTurn('Draft.'), check: inTurn(verdictCall({ route: 'ok' })) };
    for (const given of [model, (id) => model[id]])
      expect((await buildGraph({}, { model: given }).invoke({})).artifacts).toEqual({ 'out.md': 'Draft.' });
  });

  test.each([
    ['free', {}, {}, 'No handler for "work"'],
    ['review', { drfat: () => ({}) }, {}, 'There is a handler for ["drfat"]'],
    ['review', {}, { model: { draft: inTurn('') } }, 'No handler for "check"'],
    ['review', {}, { model: { chekc: inTurn('') } }, 'There is a model for ["chekc"]'],
    ['review', {}, { model: 'openai:some-model' }, 'The model must be a LangChain chat model'],
    ['review', {}, { model: inTurn('').withRetry() }, 'Pass it without withRetry'],
    ['review', {}, { model: Promise.resolve(inTurn('')) }, 'Await it first'],
    ['review', {}, notingTools('a.b', 'a_b'), 'Two tools have the name "a_b"'],
    ['forced', {}, {}, '"work" forces the tool "web.search". Pass a tool named "web_search".'],
  ])('is checked as the graph is built: %s, %j', async (name, handlers, options, message) => {
    const { buildGraph } = await load(BY_MODEL[name]);
    expect(() => buildGraph(handlers, { model: inTurn(''), ...options })).toThrow(message);
  });
});

describe('the budgets', () => {
  const names = ['web_search', 'email_send', 'lookup'];

  test('hold against a greedy model, which is told so, and start afresh on a used thread', async () => {
    const model = greedy();
    const { run, ran } = await equipped(BY_MODEL.research, model, { names });
    for (const round of [1, 2]) {
      const { __usage__: used } = await run();
      expect(used).toMatchObject({ model_calls: 4, tool_calls: { 'web.search': 4, lookup: 3 } });
      expect([ran.length, model.requests.length]).toEqual([7 * round, 4 * round]);
    }
    expect(model.requests[0].tools).toEqual(['web_search', 'lookup']);
    expect(model.requests[2].text).toContain('Not run: the budget for web_search is used up.');
    expect(model.requests[3].text).toContain('web_search found 2-0');
    expect(model.requests[4].text).not.toContain('found');
  });

  test('refuse a tool that is excluded or unknown, and count one that fails', async () => {
    const model = inTurn([call('email_send'), call('nothing'), call('web.search', { q: 'fail' })], 'Done.');
    const { run, ran } = await equipped(BY_MODEL.research, model, { names });
    expect((await run()).__usage__.tool_calls).toEqual({ 'web.search': 1 });
    expect(ran).toEqual([['web_search', 'fail']]);
    expect(model.requests[1].text).toMatch(/cannot use a tool named "email_send"[\s\S]*The tool broke/);
  });

  test('hold however a tool is spelt', async () => {
    const calls = [call('Email-Send'), ...Array.from({ length: 6 }, (_, q) => call('webSearch', { q: `${q}` }))];
    const spelt = { names: ['webSearch', 'Email-Send'] };
    const { run } = await equipped(BY_MODEL.research, inTurn(calls, 'Done.'), spelt);
    expect((await run()).__usage__.tool_calls).toEqual({ 'web.search': 4 });
    const forced = await equipped(BY_MODEL.forced, inTurn(calls.slice(1, 3)), spelt);
    expect(requestsIn(await forced.run())).toMatchObject(calls.slice(1, 3));
  });

  test('hold across parallel branches, also without a checkpointer', async () => {
    const { ran, tools } = notingTools('web_search');
    const model = new Scripted(({ node }) => (['left', 'right'].includes(node) ? searches(2, node) : 'Text.'));
    const graph = (await load(BY_MODEL.parallel)).buildGraph({}, { model, tools });
    const states = await graph.batch([{ task: 'a' }, { task: 'b' }]);
    expect(states.map((state) => state.__usage__.tool_calls)).toEqual(Array(2).fill({ 'web.search': 3 }));
    expect(ran).toHaveLength(6);
  });

  test('make too few proposals cost an attempt, and run none of them', async () => {
    const model = inTurn(searches(1), searches(2, 'again'));
    const { run, decide, ran } = await equipped(BY_MODEL.forced, model);
    await run();
    await decide(APPROVE, APPROVE);
    expect(ran.map(([, q]) => q)).toEqual(['again0', 'again1']);
    expect(model.requests[0]).toMatchObject({ tools: ['web_search'], choice: 'any' });
    const stubborn = await equipped(BY_MODEL.forced, inTurn('No need to search.'));
    await expect(stubborn.run()).rejects.toThrow('It has 0 calls of web.search, and must propose at least 2.');
  });

  test('keep the last attempt for the artifact, so that a model that calls whatever it is offered still writes', async () => {
    for (const [name, offers] of Object.entries({ execute: [2, 0], review: [0, 1] })) {
      const model = new Scripted(({ node, tools }) =>
        node === 'check' ? verdictCall({ route: 'ok' }) : tools.length > 0 ? searches(1) : 'Written.',
      );
      const { artifacts } = await (await equipped(BY_MODEL[name], model)).run();
      expect([artifacts, model.requests.map(({ tools }) => tools.length)]).toEqual([{ 'out.md': 'Written.' }, offers]);
    }
  });

  test('let no remark beside a last tool call replace an artifact', async () => {
    const { run } = await equipped(BY_MODEL.execute, inTurn({ content: 'Let me look.', calls: searches(1) }));
    expect((await run({ artifacts: { 'out.md': 'Mine.' } })).artifacts).toEqual({ 'out.md': 'Mine.' });
  });
});
