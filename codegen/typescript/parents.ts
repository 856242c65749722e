// A parent lets every paused subgraph go on, whatever it was resumed with and whomever that was for.
import {
  type BaseCheckpointSaver,
  GraphInterrupt,
  type LangGraphRunnableConfig,
  type StateSnapshot,
} from '@langchain/langgraph';
import { show } from './names';
import { hasRoute, pauseId } from './resumes';
import { pausedSiblings, savedInParents, surroundings } from './surroundings';
import type { Values } from './types';

/** Refuses an answer that arrives as a subgraph starts afresh, as it does after an update of its parent. */
export async function refuseStrayAnswer(config: LangGraphRunnableConfig): Promise<void> {
  const { hasAsked, values } = await savedInParents(config);
  const { __pregel_scratchpad: scratchpad } = config.configurable ?? {};
  // An interrupt(), or a graph that the node ran before this one, may have had the value.
  const given = scratchpad?.subgraphCounter > 0 ? values : [surroundings(config).parentResume, ...values];
  const answer = hasAsked ? undefined : given.find(hasRoute);
  if (answer !== undefined)
    throw new Error(
      `Nothing is waiting for the resume value ${show(answer)}: the subgraph starts a new run, as it does after ` +
        'an update of its parent. Go on with null, and answer at its pause.',
    );
}

/** LangGraph ignores a value under an id that no interrupt has. */
export async function refuseUnknownIds(config: LangGraphRunnableConfig, byId: Values): Promise<void> {
  const { ids } = await savedInParents(config);
  if (Object.entries(byId).some(([id, value]) => hasRoute(value) && !ids.includes(id)))
    throw new Error(
      `The resume value ${show(byId)} cannot answer this pause, which has no such id. ` +
        'The run is still paused. Use Command({ resume: { route } }).',
    );
}

export async function refuseSharedAnswer(
  answer: unknown,
  start: LangGraphRunnableConfig,
  snapshot: StateSnapshot,
  saver: BaseCheckpointSaver,
): Promise<void> {
  const { checkpoint_ns: own = '' } = snapshot.config.configurable ?? {};
  const others = await pausedSiblings(start, own, saver);
  if (others.length > 0)
    throw new Error(
      `The answer ${show(answer)} could be for more than one paused subgraph. Answer each by updateState with ` +
        `its task's config, where checkpoint_ns is one of ${show([own, ...others])}. Then go on with null.`,
    );
}

/**
 * A parent saves the answers to its node's interrupt() calls only if the node stops with an interrupt.
 * Without one they would be asked again, and take the answer that is meant for our pause.
 */
export async function pauseForParents(
  pause: GraphInterrupt,
  start: LangGraphRunnableConfig,
  stateAt: (config: LangGraphRunnableConfig) => Promise<StateSnapshot>,
): Promise<GraphInterrupt> {
  if (pause.interrupts.length > 0 || !(await savedInParents(start)).hasAsked) return pause;
  const snapshot = await stateAt({ configurable: { ...start.configurable, checkpoint_id: undefined } });
  return new GraphInterrupt([{ id: pauseId(snapshot), value: { next: snapshot.next } }]);
}
