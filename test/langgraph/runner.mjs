// Runs generated modules on real LangGraph. Jobs come as JSON on standard input; runner.py does the same in Python.
import { appendFileSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Command, MemorySaver } from '@langchain/langgraph';

// The action `wait` moves the clock on.
let waited = 0;
const { now } = Date;
Date.now = () => now() + 1000 * waited;

async function perform({ file, ids, judges, updates = {}, decoys = {}, checkpointer, strict, runs }) {
  const { buildGraph } = await import(pathToFileURL(file));
  let [visited, seen, answers, warnings, override] = [];
  console.warn = (message) => warnings.push(message);
  const handler = (id) => (state) => {
    visited.push(id);
    seen.push(structuredClone(state));
    for (const judge of Object.keys(state.__iteration_count__)) state.__iteration_count__[judge] = 0;
    for (const verdict of state.__verdicts__) verdict.suggestions.push(verdict.count++);
    const { by, ...answer } = judges.includes(id) ? answers.shift() : {};
    if (by === 'override' && Object.hasOwn(decoys, id)) override = [answer, id];
    return { ...(Object.hasOwn(updates, id) && updates[id]), ...(override ? decoys[id] : answer) };
  };
  const graph = buildGraph(Object.fromEntries(ids.map((id) => [id, handler(id)])), {
    checkpointer: checkpointer ? new MemorySaver() : undefined,
    strict,
  });
  const nextIn = async (config) => (checkpointer ? (await graph.getState(config)).next : []);

  async function toTheEnd({ input = {}, resumes = 999, edits, record }, config) {
    async function invoke(given) {
      if (!record) return graph.invoke(given, config);
      for await (const event of await graph.stream(given, { ...config, streamMode: 'debug' }))
        appendFileSync(record, `${JSON.stringify(event)}\n`);
    }
    let state = await invoke(input);
    let pauses = 0;
    for (let next = await nextIn(config); next.length > 0 && pauses < resumes; next = await nextIn(config), pauses++) {
      if (override) {
        await graph.updateState(config, ...override);
        override = undefined;
      } else if (judges.includes(next[0]) && answers[0].by === 'person') {
        visited.push(next[0]);
        await graph.updateState(config, { route: answers[0].route, score: answers.shift().score }, next[0]);
      } else {
        if (edits && judges.includes(visited.at(-1))) await graph.updateState(config, edits);
        state = await invoke(null);
      }
    }
    return { state, pauses };
  }

  async function act({ actions }, config) {
    for (const [action, values, node] of actions) {
      if (action === 'update') await graph.updateState(config, values, node);
      else if (action === 'wait') waited += values;
      else await graph.invoke(action === 'command' ? new Command({ update: values }) : (values ?? null), config);
    }
    const { values: state, next } = await graph.getState(config);
    return { state, next };
  }

  const results = [];
  for (const run of runs) {
    [visited, seen, answers, warnings, override] = [[], [], [...run.answers], []];
    const config = {
      ...(checkpointer && { configurable: { thread_id: run.thread ?? 'one' } }),
      ...(run.limit && { recursionLimit: run.limit }),
    };
    const result = await (run.actions ? act : toTheEnd)(run, config).catch((error) => ({
      error: `${error.name}: ${error.message}`,
    }));
    results.push({ visited, warnings, ...(run.input && { seen }), ...result });
  }
  return results;
}

const results = [];
for (const job of JSON.parse(readFileSync(0, 'utf8')))
  results.push(await perform(job).catch((error) => [{ error: error.message }]));
console.log(JSON.stringify(results));
