import type { WorstCase } from '../../graph/worst-case/worst-case';
import { COUNTER_KEY } from '../ir';
import { type Dialect, header, tables } from './tables';

const isRefused = (name: string): boolean =>
  name in Object.prototype || /^(?:__pregel_|checkpoint_(?:id|ns|map)$|langsmith:|branch:)/.test(name);

const JAVASCRIPT: Dialect = {
  comment: '//',
  indent: '  ',
  declare: (name, value, exported) => `${exported ? 'export ' : ''}const ${name} = ${value};`,
  literal: String,
  table: (rows) =>
    rows.length === 0 ? 'new Map()' : `new Map([\n${rows.map(([key, value]) => `  [${key}, ${value}],\n`).join('')}])`,
  field: (name) => name,
  refusesNode: (id, stateKeys) => isRefused(id) || stateKeys.has(id),
  refusesStateKey: isRefused,
};

const RUNTIME = `// The guard's own state. No state key can have such a name, and handlers cannot write to it.
const COUNTS = "${COUNTER_KEY}";
const NEXT = "__next__";
const FORCED = "__forced_finalize__";

const MERGES = {
  append_list: { reducer: (old, update) => old.concat(update), default: () => [] },
  sum_int: { reducer: (old, update) => old + update, default: () => 0 },
  concat_str: { reducer: (old, update) => old + update, default: () => "" },
  last_write: { reducer: (_old, update) => update },
  first_write: { reducer: (old, _update) => old },
};

const COMPARISONS = {
  ">=": (a, b) => a >= b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  "<": (a, b) => a < b,
  "==": (a, b) => a === b,
};

const nodeName = (id) => NODE_NAMES.get(id) ?? id;
const stateName = (key) => STATE_NAMES.get(key) ?? key;
const show = (value) => JSON.stringify(value) ?? "nothing";

function stateForHandler(state) {
  const entries = [...STATE.keys()].map((key) => [key, state[stateName(key)]]).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(entries), [COUNTS]: { ...state[COUNTS] }, [FORCED]: state[FORCED] };
}

function writesOf(node, update) {
  // A judge's route and score are its verdict. They are state only where its writes_state says so.
  const isVerdict = (key) => node.edges && (key === "route" || key === "score") && !node.writes.includes(key);
  const entries = Object.entries(update).filter(([key, value]) => STATE.has(key) && value !== undefined && !isVerdict(key));
  return Object.fromEntries(entries.map(([key, value]) => [stateName(key), value]));
}

function edgeFor(id, node, { route, score }) {
  if (!node.routes.includes(route)) {
    throw new Error(\`Judge \${show(id)} returned the route \${show(route)}. Its routes are \${show(node.routes)}.\`);
  }
  return node.edges.find((edge) => {
    if (!edge.score) return edge.route === route;
    if (typeof score !== "number" || !(score >= 0 && score <= 1)) {
      throw new Error(\`Judge \${show(id)} must return a score from 0 to 1, and returned \${show(score)}.\`);
    }
    return COMPARISONS[edge.score[0]](score, edge.score[1]);
  });
}

// The guard: on a judge's last run, an edge that stays in its loop gives way to finalize.
function decide(id, node, update, counts) {
  const edge = edgeFor(id, node, update);
  const count = (Object.hasOwn(counts, id) ? counts[id] : 0) + 1;
  const forced = edge.loops && count >= MAX_ITERATIONS;
  return { [COUNTS]: { ...counts, [id]: count }, [NEXT]: forced ? ["finalize"] : edge.next, [FORCED]: forced };
}

function step(id, node, handler) {
  return async (state, config) => {
    const update = (await handler?.(stateForHandler(state), config)) ?? {};
    if (typeof update !== "object") throw new Error(\`The handler of \${show(id)} must return an object, and returned \${show(update)}.\`);
    return { ...writesOf(node, update), ...(node.edges && decide(id, node, update, state[COUNTS])) };
  };
}

// Runs at the start of each new run, and not on a resume. A node for this would cost a step,
// so it writes through the channel that LangGraph gives every task.
function start(_state, config) {
  config.configurable.__pregel_send([[COUNTS, {}], [FORCED, false]]);
  return ENTRY.map(nodeName);
}

export function buildGraph(handlers, { checkpointer } = {}) {
  // What every object inherits, such as toString, is not a handler.
  const handlerOf = (id) => (handlers?.[id] === Object.prototype[id] ? undefined : handlers?.[id]);
  const missing = [...NODES.keys()].filter((id) => typeof handlerOf(id) !== "function");
  if (missing.length > 0) throw new Error(\`No handler for \${missing.map(show).join(", ")}. Pass a function for each node.\`);
  const pauses = [...INTERRUPT_BEFORE, ...INTERRUPT_AFTER];
  if (pauses.length > 0 && !checkpointer) {
    throw new Error(\`The run pauses at \${pauses.map(show).join(", ")}, so it needs a checkpointer: buildGraph(handlers, { checkpointer }).\`);
  }

  const channels = [...STATE, [COUNTS, "last_write"], [NEXT, "last_write"], [FORCED, "last_write"]];
  const graph = new StateGraph(Annotation.Root(Object.fromEntries(channels.map(([key, merge]) => [stateName(key), Annotation(MERGES[merge])]))));
  for (const [id, node] of [...NODES, ["finalize", {}]]) graph.addNode(nodeName(id), step(id, node, handlerOf(id)));

  graph.addConditionalEdges(START, start, ENTRY.map(nodeName));
  for (const [id, node] of NODES) {
    if (node.edges) {
      const targets = node.edges.flatMap((edge) => (edge.loops ? [...edge.next, "finalize"] : edge.next));
      graph.addConditionalEdges(nodeName(id), (state) => state[NEXT].map(nodeName), [...new Set(targets)].map(nodeName));
    } else {
      for (const next of node.next) graph.addEdge(nodeName(id), nodeName(next));
    }
  }
  graph.addEdge(nodeName("finalize"), END);

  return graph
    .compile({ checkpointer, interruptBefore: INTERRUPT_BEFORE.map(nodeName), interruptAfter: INTERRUPT_AFTER.map(nodeName) })
    .withConfig({ recursionLimit: RECURSION_LIMIT });
}
`;

export function langGraphJavaScript(worstCase: WorstCase): string {
  const imports = 'import { Annotation, END, START, StateGraph } from "@langchain/langgraph";';
  return [header(worstCase, JAVASCRIPT), imports, tables(worstCase, JAVASCRIPT), RUNTIME].join('\n\n');
}
