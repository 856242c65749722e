import {
  Annotation,
  type BaseChannel,
  END,
  type LangGraphRunnableConfig,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { checkEquipment, equipmentIn, settingsOf } from './equipment';
import { newRun } from './guard';
import { type Compiled, guardedGraph } from './guarded-graph';
import { graphIn } from './inner-graphs';
import { GUARD_KEYS, idsAt, MATERIAL, NEXT, nodeName, show, stateName, USAGE } from './names';
import { ENTRY, INTERRUPT_AFTER, INTERRUPT_BEFORE, NODES, PATTERN, RECURSION_LIMIT, STATE } from './pattern';
import { checkRenamed } from './renames';
import { isForPerson, step } from './steps';
import type { BuildOptions, Handler, Merge, Usage, Values } from './types';
import { reporter } from './updates';
import { addUsage, noUsage } from './usage';

const CHANNELS: Record<Merge, () => BaseChannel> = {
  append_list: () => Annotation<unknown[]>({ reducer: (old, update) => old.concat(update), default: () => [] }),
  sum_int: () => Annotation<number>({ reducer: (old, update) => old + update, default: () => 0 }),
  concat_str: () => Annotation<string>({ reducer: (old, update) => old + update, default: () => '' }),
  last_write: () => Annotation<unknown>({ reducer: (_old, update) => update }),
  first_write: () => Annotation<unknown>({ reducer: (old) => old }),
  merge_by_name: () => Annotation<Values>({ reducer: (old, update) => ({ ...old, ...update }), default: () => ({}) }),
};

function channels(): Record<string, BaseChannel> {
  return Object.fromEntries([
    ...[...STATE].map(([key, merge]) => [stateName(key), CHANNELS[merge]()]),
    ...GUARD_KEYS.map((key) => [key, CHANNELS.last_write()]),
    // Parallel branches add to these two, so they replace the channels above.
    [
      USAGE,
      Annotation<Usage, Usage | null>({ reducer: (old, update) => (update ? addUsage(old, update) : noUsage()) }),
    ],
    [
      MATERIAL,
      Annotation<unknown[], unknown[] | null>({ reducer: (old, update) => (update ? old.concat(update) : []) }),
    ],
  ]);
}

// Runs at the start of each new run, and not on a resume. A node for this would cost a step, so it writes through
// the function that LangGraph gives every task, and does not document.
function start(state: Values, config: LangGraphRunnableConfig): string[] {
  const { __pregel_send: send } = config.configurable ?? {};
  send(newRun(state));
  return idsAt(ENTRY).map(nodeName);
}

function followVerdict(id: string, targets: string[]): (state: Values) => string[] {
  return (state) => {
    const next = (state[NEXT] ?? []) as string[];
    if (next.length === 0 || next.some((target) => !targets.includes(target)))
      throw new Error(`The update counts as that of judge ${show(id)}. Give it a route, or name another node.`);
    return next.map(nodeName);
  };
}

export function buildGraph(handlers: object, options: BuildOptions = {}): object {
  const { checkpointer, store, name = PATTERN.id, strict, renamed = {} } = options;
  const handlerOf = (id: string): Handler<Values, unknown> | undefined => {
    const handler = Object(handlers)[id];
    // What every object inherits, such as toString, is not a handler.
    return handler !== Object({})[id] && typeof (handler?.invoke ?? handler) === 'function' ? handler : undefined;
  };
  const equipment = equipmentIn(options);
  const unhandled = [...NODES.keys()].filter((id) => !handlerOf(id) && !isForPerson(id));
  const missing = unhandled.filter((id) => !(settingsOf(id)?.calls_model && equipment?.modelOf(id)));
  if (missing.length > 0) {
    const hint = options.model
      ? 'A model does not run a node with x-cost: 0, or one that it is not given for.'
      : 'Or pass a model.';
    throw new Error(
      `No handler for ${missing.map(show).join(', ')}. Pass a function or a Runnable for each node. ${hint}`,
    );
  }
  if (equipment) for (const id of unhandled) checkEquipment(id, equipment);
  // With a model, a misspelt handler would leave its node to the model without a word.
  const stray =
    strict || options.model ? Object.keys(handlers).filter((id) => !NODES.has(id) && id !== 'finalize') : [];
  if (stray.length > 0) throw new Error(`There is a handler for ${show(stray)}, which is no node that can run.`);
  checkRenamed(renamed);

  const report = reporter(strict ?? true);
  const graph = new StateGraph(Annotation.Root(channels())) as unknown as StateGraph<unknown, Values, Values, string>;
  for (const id of [...NODES.keys(), 'finalize']) {
    const handler = handlerOf(id);
    // This lets getState and the pictures look into a compiled graph.
    const subgraphs = [graphIn(handler) ?? []].flat() as Compiled[];
    graph.addNode(nodeName(id), step(id, handler, report, equipment), { subgraphs });
  }
  graph.addConditionalEdges(START, start, idsAt(ENTRY).map(nodeName));
  for (const [id, node] of NODES) {
    if ('to' in node) {
      for (const next of idsAt(node.to)) graph.addEdge(nodeName(id), nodeName(next));
    } else {
      const targets = [
        ...new Set(node.edges.flatMap(({ to, loops }) => [...idsAt(to), ...(loops ? ['finalize'] : [])])),
      ];
      graph.addConditionalEdges(nodeName(id), followVerdict(id, targets), targets.map(nodeName));
    }
  }
  graph.addEdge(nodeName('finalize'), END);

  const compiled = graph.compile({
    ...(checkpointer !== undefined && { checkpointer }),
    ...(store && { store }),
    name,
    interruptBefore: INTERRUPT_BEFORE.map(nodeName),
    interruptAfter: INTERRUPT_AFTER.map(nodeName),
  });
  const limited = compiled.withConfig({ recursionLimit: RECURSION_LIMIT }) as Compiled;
  return guardedGraph(limited, report, renamed, equipment !== undefined);
}
