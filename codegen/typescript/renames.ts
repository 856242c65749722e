// Carries over a thread that was saved under an earlier version of the pattern.
import type { BaseCheckpointSaver, CheckpointTuple } from '@langchain/langgraph';
import { historyOf } from './guard';
import { COUNTS, idOf, judgeOf, NEXT, nodeName, show, stateName, VERDICTS } from './names';
import { GROUPS, STATE, STATE_NAMES } from './pattern';
import type { Renamed, Values } from './types';

/** The prefix of the channel by which LangGraph triggers a node. */
export const TRIGGER = 'branch:to:';

const isNode = (id: string): boolean => idOf(nodeName(id)) === id;

export function checkRenamed(renamed: Renamed): void {
  for (const [old, name] of Object.entries(renamed))
    if (name !== null && !isNode(name) && !STATE.has(name) && !GROUPS.has(name))
      throw new Error(`renamed maps ${show(old)} to ${show(name)}, which is no node or state key of the pattern.`);
}

/** What a saved name is now: null if it is let go, undefined if it is gone. A name that still exists keeps its meaning. */
function successor(name: string, exists: (name: string) => boolean, renamed: Renamed): string | null | undefined {
  // The graph may have appended a _ to the pattern's name.
  const spellings = [name, name.replace(/_$/, '')];
  if (exists(name)) return name;
  const listed = spellings.find((spelling) => Object.hasOwn(renamed, spelling));
  const now = listed === undefined ? undefined : renamed[listed];
  return typeof now === 'string' && !exists(now) ? undefined : now;
}

function channelNow(channel: string, renamed: Renamed): string | null | undefined {
  if (channel.startsWith(TRIGGER)) {
    const name = channel.slice(TRIGGER.length);
    const id = idOf(name) ?? successor(name, isNode, renamed);
    // To let a waiting node go would end the run as if it had passed.
    return typeof id === 'string' ? TRIGGER + nodeName(id) : undefined;
  }
  if (/^__.*__$|^__pregel_/.test(channel) || [...STATE_NAMES.values()].includes(channel)) return channel;
  const key = successor(channel, (name) => STATE.has(name), renamed);
  return typeof key === 'string' ? stateName(key) : key;
}

/** The guard's state with today's ids, and the judges with counts that are gone. */
function historyNow(values: Values, renamed: Renamed): { history: Values; gone: string[] } {
  const { counts, verdicts } = historyOf(values);
  const idNow = (id: string): string => successor(id, (name) => isNode(name) || GROUPS.has(name), renamed) ?? id;
  const countsNow = new Map<string, number>();
  const gone: string[] = [];
  for (const [old, count] of Object.entries(counts)) {
    const id = judgeOf(old) ? old : successor(old, (name) => name !== old && isNode(name), renamed);
    if (id === undefined) gone.push(old);
    const kept = id === undefined || judgeOf(id ?? undefined);
    if (kept) countsNow.set(id ?? old, count + (countsNow.get(id ?? old) ?? 0));
  }
  const history = {
    [COUNTS]: Object.fromEntries(countsNow),
    [VERDICTS]: verdicts.map((verdict) => ({ ...verdict, judge: idNow(verdict.judge), next: idNow(verdict.next) })),
    [NEXT]: ((values[NEXT] ?? []) as string[]).map(idNow),
  };
  const changed = Object.entries(history).filter(([key, now]) => key in values && show(now) !== show(values[key]));
  return { history: Object.fromEntries(changed), gone };
}

type Migration = {
  now: CheckpointTuple;
  written: string[];
  isChanged: boolean;
  gone: { nodes: string[]; judges: string[]; keys: string[] };
};

/** `now` has today's names, and what is gone as it was. `written` are the channels whose values are new. */
export function migrated(saved: CheckpointTuple, renamed: Renamed): Migration {
  const { checkpoint } = saved;
  const { history, gone: judges } = historyNow(checkpoint.channel_values, renamed);
  const values = { ...checkpoint.channel_values, ...history };
  const versions = { ...checkpoint.channel_versions };
  const written = Object.keys(history);
  const gone: Migration['gone'] = { nodes: [], judges, keys: [] };
  const noteGone = (channel: string): unknown =>
    channel.startsWith(TRIGGER) ? gone.nodes.push(channel.slice(TRIGGER.length)) : gone.keys.push(channel);

  for (const [channel, version] of Object.entries(checkpoint.channel_versions)) {
    const now = channelNow(channel, renamed);
    if (now === channel) continue;
    if (Object.hasOwn(values, channel) && now !== null) {
      const isTaken = now !== undefined && !now.startsWith(TRIGGER) && Object.hasOwn(versions, now);
      if (now === undefined || isTaken) {
        noteGone(channel);
        continue;
      }
      [values[now], versions[now]] = [values[channel], version];
      written.push(now);
    }
    // Even the version of a node that ran long ago must go: LangGraph would take it for news, and pause for ever.
    delete values[channel];
    delete versions[channel];
  }

  // What the finished branches of a paused group wrote is not in the checkpoint yet.
  const pendingWrites = [...(saved.pendingWrites ?? [])];
  for (const [task, channel, value] of saved.pendingWrites ?? []) {
    const now = channelNow(channel, renamed);
    if (now === undefined) noteGone(channel);
    else if (now !== null && !saved.pendingWrites?.some((other) => other[0] === task && other[1] === now))
      pendingWrites.push([task, now, value]);
  }

  const seen = Object.entries(checkpoint.versions_seen).flatMap(([name, channels]) => {
    if (name.startsWith('__') || idOf(name) !== undefined) return [[name, channels]];
    const id = successor(name, isNode, renamed);
    return typeof id === 'string' && !(nodeName(id) in checkpoint.versions_seen) ? [[nodeName(id), channels]] : [];
  });
  const now = { ...checkpoint, channel_values: values, channel_versions: versions };
  const isChanged =
    written.length > 0 ||
    pendingWrites.length > (saved.pendingWrites?.length ?? 0) ||
    show(versions) !== show(checkpoint.channel_versions);
  return {
    now: { ...saved, checkpoint: { ...now, versions_seen: Object.fromEntries(seen) }, pendingWrites },
    written,
    isChanged,
    gone,
  };
}

function refuseGone({ nodes, judges, keys }: Migration['gone']): void {
  const losses = [
    ...[...new Set(nodes)].map((name) => `waits at the node ${show(name)}`),
    ...judges.map((name) => `has counts for the judge ${show(name)}`),
    ...[...new Set(keys)].map((name) => `holds the state key ${show(name)}`),
  ];
  if (losses.length > 0)
    throw new Error(
      `The thread ${losses.join(' and ')}, which the pattern no longer has. It is unchanged. ` +
        'Give buildGraph the option renamed: { old_name: "new_name" }, or null for counts or a value to let go. ' +
        'A waiting node needs the node that runs in its place, and a value a key that holds none.',
    );
}

/** Saves the checkpoint with today's names. It keeps its id, on which the pauses inside its handlers depend. */
export async function migrate(
  saver: BaseCheckpointSaver,
  saved: CheckpointTuple,
  renamed: Renamed,
  isNewRun: boolean,
): Promise<void> {
  const { now, written, isChanged, gone } = migrated(saved, renamed);
  const { channel_values: values, channel_versions: versions, versions_seen: seen } = now.checkpoint;
  if (!isNewRun && Object.keys(values).some((channel) => channel.startsWith(TRIGGER))) refuseGone(gone);
  const left = [...gone.nodes.map((name) => TRIGGER + name), ...gone.keys].filter((channel) => channel in versions);
  if (!isChanged && left.length === 0) return;

  // Mark the channels that are gone as seen, so that a new run does not take them for new writes.
  const { __interrupt__: atPause } = seen;
  Object.assign(seen, {
    __interrupt__: { ...atPause, ...Object.fromEntries(left.map((one) => [one, versions[one]])) },
  });
  for (const name of gone.nodes) delete versions[TRIGGER + name];
  // A database keeps one value for each version of a channel.
  const newVersions = Object.fromEntries(written.map((one) => [one, saver.getNextVersion(versions[one] as number)]));
  Object.assign(versions, newVersions);
  const { checkpoint_id: parent } = saved.parentConfig?.configurable ?? {};
  const place = { configurable: { ...saved.config.configurable, checkpoint_id: parent } };
  await saver.put(place, now.checkpoint, saved.metadata as NonNullable<typeof saved.metadata>, newVersions);

  const all = now.pendingWrites ?? [];
  for (const task of new Set(all.slice(saved.pendingWrites?.length).map(([id]) => id))) {
    const writes = all.flatMap(([id, channel, value]): [string, unknown][] => (id === task ? [[channel, value]] : []));
    await saver.putWrites(saved.config, writes, task);
  }
}
