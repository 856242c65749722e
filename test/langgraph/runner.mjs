// Runs generated modules on real LangGraph. Jobs come as JSON on standard input; runner.py does the same in Python.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MemorySaver } from '@langchain/langgraph';

async function perform({ file, ids, judges, updates = {}, checkpointer, runs }) {
  const { buildGraph } = await import(pathToFileURL(file));
  let visited;
  let answers;
  const handler = (id) => (state) => {
    visited.push(id);
    for (const judge of Object.keys(state.__iteration_count__)) state.__iteration_count__[judge] = 0;
    return { ...(Object.hasOwn(updates, id) && updates[id]), ...(judges.includes(id) && answers.shift()) };
  };
  const graph = buildGraph(
    Object.fromEntries(ids.map((id) => [id, handler(id)])),
    checkpointer ? { checkpointer: new MemorySaver() } : undefined,
  );
  const results = [];
  for (const { answers: given, limit, resumes = 999, edits } of runs) {
    [visited, answers] = [[], [...given]];
    const config = {
      ...(checkpointer && { configurable: { thread_id: 'one' } }),
      ...(limit && { recursionLimit: limit }),
    };
    try {
      let state = await graph.invoke({}, config);
      let pauses = 0;
      for (; checkpointer && (await graph.getState(config)).next.length > 0 && pauses < resumes; pauses++) {
        if (edits) await graph.updateState(config, edits);
        state = await graph.invoke(null, config);
      }
      results.push({ visited, state, pauses });
    } catch (error) {
      results.push({ visited, error: `${error.name}: ${error.message}` });
    }
  }
  return results;
}

const results = [];
for (const job of JSON.parse(readFileSync(0, 'utf8')))
  results.push(await perform(job).catch((error) => [{ error: error.message }]));
console.log(JSON.stringify(results));
