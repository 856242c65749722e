// Runs generated modules on real LangGraph. runner.py does the same in Python.
// Each line of standard input is a list of jobs, and is answered by a line with their results.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { Annotation, Command, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { asLine } from './json-line.mjs';

// The action `wait` moves the clock on.
let waited = 0;
const { now } = Date;
Date.now = () => now() + 1000 * waited;

/** The graph inside this many parents. The outermost has the checkpointer. */
function nested(graph, depth, checkpointer) {
  if (depth === 0) return graph;
  const inner = nested(graph, depth - 1);
  const call = async ({ given }) => (depth > 1 ? inner.invoke({ given }) : { result: await inner.invoke(given) });
  return new StateGraph(Annotation.Root({ given: Annotation(), result: Annotation() }))
    .addNode('inner', call, { subgraphs: [inner] })
    .addEdge(START, 'inner')
    .compile({ checkpointer });
}

async function perform(job) {
  const { file, ids, judges, updates = {}, decoys = {}, checkpointer, strict, runs } = job;
  const { depth = 0, bound, pauses: inCall = {}, byResume, asks = [], changed } = job;
  let [visited, seen, answers, warnings, heard, refused, override, graph] = [];
  console.warn = (message) => warnings.push(message);
  const handler = (id) => (state) => {
    if (asks.includes(id)) heard.push(interrupt('Well?'));
    visited.push(id);
    seen.push(structuredClone(state));
    for (const judge of Object.keys(state.__iteration_count__)) state.__iteration_count__[judge] = 0;
    for (const verdict of state.__verdicts__) verdict.suggestions.push(verdict.count++);
    const { by, ...answer } = judges.includes(id) ? answers.shift() : {};
    if (by === 'override' && Object.hasOwn(decoys, id)) override = [answer, id];
    return { ...(Object.hasOwn(updates, id) && updates[id]), ...(override ? decoys[id] : answer) };
  };
  const saver = checkpointer ? new MemorySaver() : undefined;
  async function build(path, renamed) {
    const { buildGraph } = await import(pathToFileURL(path));
    const handlers = Object.fromEntries(ids.map((id) => [id, handler(id)]));
    return nested(buildGraph(handlers, { checkpointer: depth ? undefined : saver, strict, renamed }), depth, saver);
  }
  const first = await build(file);

  /** The pattern's own state and next nodes, and the config with which to update it. */
  async function look(config) {
    let snapshot = await graph.getState(config);
    if (depth === 0) return { state: snapshot.values, next: snapshot.next, at: config };
    if (snapshot.tasks.length === 0) return { state: snapshot.values.result, next: [], at: config };
    // After a refusal the parent's task has the error in place of the subgraph's state.
    const path = [];
    while (path.length < depth) {
      path.push(`inner:${snapshot.tasks[0].id}`);
      snapshot = await graph.getState({ configurable: { ...config.configurable, checkpoint_ns: path.join('|') } });
    }
    return { state: snapshot.values, next: snapshot.next, at: snapshot.config };
  }
  const update = async (config, ...given) => graph.updateState(depth ? (await look(config)).at : config, ...given);

  async function invoke(given, config, record) {
    const input = depth && given && !(given instanceof Command) ? { given } : given;
    const options = { ...config, interruptBefore: inCall.before, interruptAfter: inCall.after };
    if (!record) return graph.invoke(input, options).then((state) => (depth ? state.result : state));
    for await (const event of await graph.stream(input, { ...options, streamMode: 'debug' }))
      appendFileSync(record, `${JSON.stringify(event)}\n`);
  }

  async function toTheEnd({ input = {}, resumes = 999, edits, record }, config) {
    let state = await invoke(input, config, record);
    async function give(kind, answer, id) {
      if (byResume?.[kind].includes(id)) state = await invoke(new Command({ resume: answer }), config, record);
      else await update(config, answer, id);
    }
    const waiting = async () => (checkpointer ? (await look(config)).next : []);
    let pauses = 0;
    for (let next = await waiting(); next.length > 0 && pauses < resumes; next = await waiting(), pauses++) {
      if (override) {
        const given = override;
        override = undefined;
        await give('override', ...given);
      } else if (judges.includes(next[0]) && answers[0].by === 'person') {
        visited.push(next[0]);
        await give('person', { route: answers[0].route, score: answers.shift().score }, next[0]);
      } else {
        if (edits && judges.includes(visited.at(-1))) await update(config, edits);
        state = await invoke(byResume && pauses % 2 === 0 ? new Command({ resume: true }) : null, config, record);
      }
    }
    return { state, pauses };
  }

  async function act({ actions }, config) {
    const ACTIONS = {
      invoke: (values) => invoke(values ?? null, config),
      command: (values) => invoke(new Command({ update: values }), config),
      resume: (value) => invoke(new Command({ resume: value }), config),
      update: (values, node) => update(config, values, node),
      wait: (seconds) => (waited += seconds),
      change: async (index, renamed) => (graph = await build(changed[index], renamed)),
      try: (action, ...given) =>
        ACTIONS[action](...given).then(
          () => refused.push(null),
          ({ message }) => refused.push(message),
        ),
    };
    for (const [action, ...given] of actions) await ACTIONS[action](...given);
    const { state, next } = await look(config);
    return { state, next };
  }

  const results = [];
  for (const run of runs) {
    [visited, seen, answers, warnings, heard, refused, override] = [[], [], [...run.answers], [], [], []];
    const config = {
      ...(checkpointer && { configurable: { thread_id: run.thread ?? 'one' } }),
      ...(run.limit && { recursionLimit: run.limit }),
    };
    graph = bound ? first.withConfig(config) : first;
    const result = await (run.actions ? act : toTheEnd)(run, bound ? {} : config).catch((error) => ({
      error: `${error.name}: ${error.message}`,
    }));
    results.push({ visited, warnings, heard, refused, ...(run.input && { seen }), ...result });
  }
  return results;
}

for await (const line of createInterface(process.stdin)) {
  const results = [];
  for (const job of JSON.parse(line)) results.push(await perform(job).catch((error) => [{ error: error.message }]));
  console.log(asLine(results));
}
