// node thread.mjs GRAPH pause N: prints the checkpoint at the Nth pause of a run whose judge is never satisfied.
// node thread.mjs GRAPH resume FILE: takes that run to its end, and prints its state.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MemorySaver } from '@langchain/langgraph';

const [path, action, argument] = process.argv.slice(2);
const { buildGraph } = await import(pathToFileURL(path));
const checkpointer = new MemorySaver();
const config = { configurable: { thread_id: 'one', checkpoint_ns: '' } };
const handlers = {
  task: () => ({ log: ['task'] }),
  check: () => ({ route: 'redo' }),
  mend: () => ({ log: ['mend'] }),
};
const graph = buildGraph(handlers, { checkpointer });

if (action === 'pause') {
  for (let pause = 0; pause < Number(argument); pause++) await graph.invoke(pause === 0 ? {} : null, config);
  const { checkpoint, metadata } = await checkpointer.getTuple(config);
  console.log(JSON.stringify({ checkpoint, metadata }));
} else {
  const { checkpoint, metadata } = JSON.parse(readFileSync(argument, 'utf8'));
  await checkpointer.put(config, checkpoint, metadata);
  for (let left = 20; left > 0 && (await graph.getState(config)).next.length > 0; left--)
    await graph.invoke(null, config);
  console.log(JSON.stringify((await graph.getState(config)).values));
}
