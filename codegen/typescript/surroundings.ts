// Where a graph's thread is kept, and what a parent graph hands down. LangGraph documents none of the __pregel keys.
import type {
  BaseCheckpointSaver,
  CheckpointTuple,
  LangGraphRunnableConfig,
  StateSnapshot,
} from '@langchain/langgraph';
import { COUNTS } from './names';
import { TRIGGER } from './renames';
import type { Values } from './types';

/** The task under which LangGraph saves a call's resume value. */
export const NO_TASK = '00000000-0000-0000-0000-000000000000';

export function surroundings({ configurable = {} }: LangGraphRunnableConfig): {
  isNested: boolean;
  isParentResuming: boolean;
  parentResume: unknown;
  /** The values of a resume that names its interrupts. */
  byId: Values | undefined;
  /** The checkpointer of a server or a parent graph. */
  lent: BaseCheckpointSaver | undefined;
} {
  const { __pregel_read: read, __pregel_resuming: resuming, __pregel_scratchpad: scratchpad } = configurable;
  const { __pregel_checkpointer: lent, __pregel_resume_map: byId } = configurable;
  return {
    isNested: Boolean(read),
    isParentResuming: Boolean(resuming),
    parentResume: scratchpad?.nullResume,
    byId,
    lent,
  };
}

/** The config of the checkpoint that a run with this config starts from. */
export function startOf(config: LangGraphRunnableConfig): LangGraphRunnableConfig {
  const { configurable = {} } = config;
  const { checkpoint_ns: given = '', checkpoint_id: id, checkpoint_map: ids, __pregel_scratchpad: pad } = configurable;
  // The second graph that one node calls has a namespace of its own.
  const inParent = pad?.subgraphCounter > 0 ? `${given}|${pad.subgraphCounter}` : given;
  const namespace = surroundings(config).isNested ? inParent : '';
  const chosen = (given === '' || namespace !== '' ? id : undefined) ?? ids?.[namespace];
  return { configurable: { ...configurable, checkpoint_ns: namespace, checkpoint_id: chosen } };
}

/** A run that was to start from a chosen checkpoint now starts from its update. */
export function afterUpdate(
  config: LangGraphRunnableConfig,
  updated: LangGraphRunnableConfig,
): LangGraphRunnableConfig {
  const { checkpoint_id: chosen } = startOf(config).configurable ?? {};
  if (chosen === undefined) return config;
  const { checkpoint_id: given, checkpoint_map: ids } = config.configurable ?? {};
  const { checkpoint_id: id, checkpoint_ns: namespace } = updated.configurable ?? {};
  const moved = { checkpoint_id: given && id, checkpoint_map: ids && { ...ids, [namespace]: id } };
  return { ...config, configurable: { ...config.configurable, ...moved } };
}

/** Whether the pause is inside a handler, at its interrupt() or in a graph that it runs. */
export async function isInHandler({ tasks, config }: StateSnapshot, saver: BaseCheckpointSaver): Promise<boolean> {
  const { checkpoint_ns: own, checkpoint_id: _id, ...thread } = config.configurable ?? {};
  for (const { id, name, interrupts, state } of tasks) {
    if (interrupts.length > 0 || Object(state).next?.length > 0) return true;
    const inner = `${own ? `${own}|` : ''}${name}:${id}`;
    if (await saver.getTuple({ configurable: { ...thread, checkpoint_ns: inner } })) return true;
  }
  return false;
}

/** Uses up the parent's resume value, so that no interrupt() in the parent's node reads it. */
export function takeParentResume({ configurable = {} }: LangGraphRunnableConfig): void {
  const { __pregel_scratchpad: scratchpad } = configurable;
  scratchpad?.consumeNullResume();
}

/** The checkpoint of each graph around this one, and its task that leads here. */
function parentsOf({ configurable = {} }: LangGraphRunnableConfig): [LangGraphRunnableConfig, string | undefined][] {
  const { checkpoint_map: parents = {}, checkpoint_ns: own = '' } = configurable;
  return Object.entries(parents).map(([namespace, id]) => [
    { configurable: { ...configurable, checkpoint_ns: namespace, checkpoint_id: id } },
    /:([^|]+)/.exec(own.slice(namespace.length))?.[1],
  ]);
}

/**
 * Until its step ends, a parent keeps the last resume value, which it would hand down again at our next pause,
 * and the last error, for which its getState would hide that pause.
 */
export async function clearParents(config: LangGraphRunnableConfig): Promise<void> {
  const { isNested, lent } = surroundings(config);
  if (!isNested || !lent) return;
  for (const [parent, task] of parentsOf(config)) {
    await lent.putWrites(parent, [['__resume__', undefined]], NO_TASK);
    if (task) await lent.putWrites(parent, [['__error__', undefined]], task);
  }
}

type SavedInParents = { hasAsked: boolean; ids: unknown[]; values: unknown[] };

/** Whether a node around this graph has stopped at an interrupt, the ids of all interrupts, and the resume values. */
export async function savedInParents(config: LangGraphRunnableConfig): Promise<SavedInParents> {
  const found: SavedInParents = { hasAsked: false, ids: [], values: [] };
  for (const [parent, task] of parentsOf(config)) {
    const saved = await surroundings(config).lent?.getTuple(parent);
    for (const [writer, channel, value] of saved?.pendingWrites ?? []) {
      if (writer === NO_TASK && channel === '__resume__') found.values.push(value);
      if (channel !== '__interrupt__') continue;
      found.hasAsked ||= writer === task;
      found.ids.push(...[value].flat().map((one) => Object(one).id));
    }
  }
  return found;
}

/** The namespaces of the patterns that wait in other tasks of a parent's step. Each is handed the same resume value. */
export async function pausedSiblings(
  start: LangGraphRunnableConfig,
  own: string,
  saver: BaseCheckpointSaver,
): Promise<string[]> {
  const { thread_id: thread, checkpoint_map: ours = {} } = start.configurable ?? {};
  const taskOf = (namespace: string): string => namespace.replace(/\|\d+$/, '');
  const latest = new Map<string, CheckpointTuple>();
  for await (const saved of saver.list({ configurable: { thread_id: thread } })) {
    const { checkpoint_ns: namespace = '' } = saved.config.configurable ?? {};
    const isBeside = taskOf(namespace) !== taskOf(own) && !(namespace in ours);
    if (isBeside && saved.checkpoint.id > (latest.get(namespace)?.checkpoint.id ?? '')) latest.set(namespace, saved);
  }
  return [...latest].flatMap(([namespace, { checkpoint, metadata }]) => {
    const theirs = metadata?.parents ?? {};
    const shared = Object.keys(theirs).filter((parent) => parent in ours || parent === own);
    const isInStep = shared.length > 0 && shared.every((parent) => theirs[parent] === ours[parent]);
    const channels = Object.keys(checkpoint.channel_values);
    return isInStep && channels.includes(COUNTS) && channels.some((one) => one.startsWith(TRIGGER)) ? [namespace] : [];
  });
}
