import {
  type BaseCheckpointSaver,
  Command,
  CompiledStateGraph,
  GraphInterrupt,
  isCommand,
  isGraphInterrupt,
  type LangGraphRunnableConfig,
  type StateSnapshot,
} from '@langchain/langgraph';
import { guardedUpdate, pauseIn } from './answers';
import { checkDecisions, refuseUpdateWhileAsking, withoutStaleDecisions } from './approvals';
import { JOURNALS, nodeName, RESUMED, show } from './names';
import { pauseForParents, refuseSharedAnswer, refuseStrayAnswer, refuseUnknownIds } from './parents';
import { INTERRUPT_AFTER, INTERRUPT_BEFORE, STATE } from './pattern';
import { migrate, migrated } from './renames';
import { type Pauses, pauseId, resumedAnswer, stopsAtUnseen } from './resumes';
import { afterUpdate, clearParents, isInHandler, startOf, surroundings, takeParentResume } from './surroundings';
import type { Renamed, Report, Resumed, Values } from './types';
import { stateWrites, writesIn } from './updates';

export type Compiled = CompiledStateGraph<Values, Values, string>;
type RunOptions = NonNullable<Parameters<Compiled['_streamIterator']>[1]>;

// What LangChain puts in when the caller gives no limit.
const FILLED_IN_LIMIT = 25;

function checkedInput(input: unknown, report: Report): unknown {
  if (typeof input !== 'object' || input === null) return input;
  if (!isCommand(input)) return Object.fromEntries(stateWrites('The input', writesIn('The input', input), report));
  const writes = writesIn('The input', new Command({ update: input.update ?? {}, goto: input.goto ?? [] }));
  if (!input.update) return input;
  if (!STATE.has('route') && writes.some(([key]) => key === 'route'))
    throw new Error("A Command's update cannot answer for a judge. Use Command({ resume: { route } }).");
  return new Command({ ...input, update: stateWrites('The input', writes, report) });
}

/** The input without its resume value, so that no interrupt() reads that as well. */
function withoutResume(input: unknown): unknown {
  if (!isCommand(input)) return input;
  return Object.keys(input.update ?? {}).length > 0 ? new Command({ update: input.update as Values }) : null;
}

function pausesOf(graph: Compiled, options: RunOptions): Pauses {
  const at = (key: 'interruptBefore' | 'interruptAfter') => (name: string) =>
    [graph[key], Object(graph.config)[key], options[key]].flat().some((listed) => listed === name || listed === '*');
  return { before: at('interruptBefore'), after: at('interruptAfter') };
}

/** LangGraph would put a call's pauses in place of the pattern's, and so skip a person. */
function withOwnPauses(graph: Compiled, options: RunOptions): RunOptions {
  const joined = (['interruptBefore', 'interruptAfter'] as const).flatMap((key) => {
    const given: unknown = options[key] ?? Object(graph.config)[key];
    return Array.isArray(given) ? [[key, [...given, ...(graph[key] ?? [])]]] : [];
  });
  return { ...options, ...Object.fromEntries(joined) };
}

/** The config plus what withConfig has bound, which LangGraph leaves out in some methods. */
function withBound<Config extends LangGraphRunnableConfig>(graph: Compiled, config: Config): Config {
  return { ...config, configurable: { ...graph.config?.configurable, ...config.configurable } };
}

function saverOf({ checkpointer: own }: Compiled, config: LangGraphRunnableConfig): BaseCheckpointSaver | undefined {
  return own === false ? undefined : (surroundings(config).lent ?? (own === true ? undefined : own));
}

function told(config: RunOptions, resumed: Resumed): RunOptions {
  return { ...config, configurable: { ...config.configurable, [RESUMED]: resumed } };
}

/** The config of a run that stays at its pause. */
function held(config: RunOptions, snapshot: StateSnapshot): RunOptions {
  return told(config, new Map(pauseIn(snapshot).waiting.map((id) => [id, 'wait'])));
}

async function withCheckedDecisions(
  input: unknown,
  config: RunOptions,
  snapshot: StateSnapshot,
  saver: BaseCheckpointSaver,
): Promise<[unknown, RunOptions]> {
  const { parentResume, byId } = surroundings(config);
  const { resume, update = {} } = isCommand(input) ? input : {};
  if (Object.keys(update).length > 0) refuseUpdateWhileAsking(snapshot);
  await checkDecisions(resume ?? parentResume, snapshot, saver);
  const [own, fromParent] = [resume, byId].map((value) => withoutStaleDecisions(value, snapshot));
  return [
    own === resume ? input : own === undefined ? null : new Command({ resume: own }),
    { ...config, configurable: { ...config.configurable, ...(byId && { __pregel_resume_map: fromParent }) } },
  ];
}

/** The same graph, with the guard in the two ways in: a run, and an update of a thread. */
export function guardedGraph(compiled: Compiled, report: Report, renamed: Renamed, isEquipped: boolean): Compiled {
  /** Brings a saved thread up to the current pattern, or refuses it. False if no thread is saved. */
  async function open(graph: Compiled, start: LangGraphRunnableConfig, isNewRun = false): Promise<boolean> {
    const saver = saverOf(graph, start);
    // A subgraph with `checkpointer: true` keeps one thread across the parent's steps, which only LangGraph can find.
    const place = graph.checkpointer === true && saver ? (await graph.getState(start)).config : start;
    const saved = await saver?.getTuple(place);
    if (saver && saved) await migrate(saver, saved, renamed, isNewRun);
    return saved !== undefined;
  }

  /** The input and the config to run with, once a resume value that is for our own pause is honoured. */
  async function entered(graph: Compiled, input: unknown, config: RunOptions): Promise<[unknown, RunOptions]> {
    const { isParentResuming, parentResume, byId, isNested } = surroundings(config);
    const [saver, start] = [saverOf(graph, config), startOf(config)];
    const { thread_id: thread } = start.configurable ?? {};
    if (!saver || thread === undefined) return [input, config];
    const isNewRun = !isParentResuming && input !== null && input !== undefined && !isCommand(input);
    const isSaved = await open(graph, start, isNewRun);
    if (isNested && !isSaved) await refuseStrayAnswer(config);
    if (isNewRun) return [input, config];
    const snapshot = await graph.getState(start, { subgraphs: true });
    const isForAnother = isNested && snapshot.tasks.length === 0;
    const decided = isEquipped ? await withCheckedDecisions(input, config, snapshot, saver) : undefined;
    if (isForAnother || (await isInHandler(snapshot, saver))) return decided ?? [input, config];

    const own = (isCommand(input) ? input.resume : undefined) ?? byId?.[pauseId(snapshot)];
    const value = own ?? parentResume ?? undefined;
    // A node that has failed is past its pause.
    if (value === undefined && byId && !snapshot.tasks.some(({ error }) => error)) {
      await refuseUnknownIds(config, byId);
      return [input, held(config, snapshot)];
    }
    const pauses = pausesOf(graph, config);
    const heldIfUnseen = async (at: RunOptions, now: StateSnapshot): Promise<RunOptions> =>
      (await stopsAtUnseen(now, saver, pauses, renamed)) ? held(at, now) : at;
    if (value === undefined) return [input, await heldIfUnseen(config, snapshot)];

    const accepted = value === true ? undefined : resumedAnswer(value, snapshot, pauses, report);
    if (accepted && own === undefined) {
      await refuseSharedAnswer(value, start, snapshot, saver);
      // Graphs that one node runs side by side share the value, and another has taken it meanwhile.
      if (surroundings(config).parentResume === undefined) throw new GraphInterrupt();
    }
    // A refused value is not taken, or a parent that retries its node would go on without it.
    takeParentResume(config);
    await clearParents(config);
    if (!accepted) return [withoutResume(input), await heldIfUnseen(config, snapshot)];
    const { judge, answer, isDue } = accepted;
    if (isDue) return [withoutResume(input), told(config, new Map([[judge, answer]]))];
    const moved = afterUpdate(config, await graph.updateState(start, answer, nodeName(judge)));
    return [withoutResume(input), await heldIfUnseen(moved, await graph.getState(startOf(moved)))];
  }

  class PatternGraph extends CompiledStateGraph<Values, Values, string> {
    // invoke, stream, batch, pipe and a parent graph all come through here.
    override async *_streamIterator(
      ...[input, options]: Parameters<Compiled['_streamIterator']>
    ): ReturnType<Compiled['_streamIterator']> {
      const bound = withOwnPauses(this, withBound(this, options ?? {}));
      if (isEquipped) bound.configurable = { ...bound.configurable, [JOURNALS]: new Map() };
      const { isNested, lent } = surroundings(bound);
      const pauses = [...INTERRUPT_BEFORE, ...INTERRUPT_AFTER];
      if (pauses.length > 0 && !this.checkpointer && !lent)
        throw new Error(`The run pauses at ${show(pauses)}, so it needs a checkpointer. Pass one to buildGraph.`);
      const { recursionLimit: given = FILLED_IN_LIMIT, ...withoutLimit } = bound;
      const isInherited = given === FILLED_IN_LIMIT || (isNested && given < (this.config?.recursionLimit ?? 0));
      // A parent passes its whole state, so keys that we do not know are no mistake.
      const checked = isNested ? input : checkedInput(input, report);
      const start = startOf(bound);
      try {
        yield* super._streamIterator(...(await entered(this, checked, isInherited ? withoutLimit : bound)));
      } catch (error) {
        // A subgraph also pauses by throwing.
        if (isGraphInterrupt(error)) takeParentResume(bound);
        await clearParents(bound);
        throw isGraphInterrupt(error) ? await pauseForParents(error, start, (at) => this.getState(at)) : error;
      }
    }

    override getState(...[config, options]: Parameters<Compiled['getState']>): Promise<StateSnapshot> {
      return super.getState(withBound(this, config), options);
    }

    // getState and getStateHistory come through here. LangGraph would not list a node that it does not know.
    protected override async _prepareStateSnapshot(
      given: Parameters<Compiled['_prepareStateSnapshot']>[0],
    ): Promise<StateSnapshot> {
      if (!given.saved) return super._prepareStateSnapshot(given);
      const { now, gone } = migrated(given.saved, renamed);
      const snapshot = await super._prepareStateSnapshot({ ...given, saved: now });
      const tasks = gone.nodes.map((name) => ({ id: name, name, interrupts: [] }));
      return { ...snapshot, next: [...snapshot.next, ...gone.nodes], tasks: [...snapshot.tasks, ...tasks] };
    }

    override async bulkUpdateState(
      ...[given, supersteps]: Parameters<Compiled['bulkUpdateState']>
    ): ReturnType<Compiled['bulkUpdateState']> {
      const start = withBound(this, given);
      const { checkpoint_ns: namespace } = start.configurable ?? {};
      const { isNested, lent } = surroundings(start);
      const isForInnerGraph = namespace && !isNested && !lent;
      if (isForInnerGraph || supersteps.length === 0) return super.bulkUpdateState(start, supersteps);
      await open(this, start);
      let config = start;
      for (const { updates } of supersteps) {
        const current = { ...start, configurable: { ...start.configurable, ...config.configurable } };
        const snapshot = await this.getState(current);
        if (isEquipped) refuseUpdateWhileAsking(snapshot);
        config = await super.bulkUpdateState(current, [
          { updates: updates.map((one) => guardedUpdate(one, snapshot, report)) },
        ]);
      }
      return config;
    }
  }
  return new PatternGraph({ ...compiled } as ConstructorParameters<typeof PatternGraph>[0]);
}
