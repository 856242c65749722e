// A run as LangGraph's debug stream tells it. Values are kept only in brief, so that a long history fits in memory.
import type { Brief, ToolCall } from './values';

export interface Write extends Brief {
  /** It holds something that the old value did not. */
  readonly isNews: boolean;
}

export type State = ReadonlyMap<string, Brief>;

/** One run of a node. */
export interface Task {
  readonly node: string;
  /** Undefined for a task that got an argument of its own by `Send`. */
  readonly saw?: State;
  /** Undefined if it failed, paused, or was cut off. */
  wrote?: ReadonlyMap<string, Write>;
  calls?: readonly ToolCall[];
}

export interface Step {
  readonly walk: Walk;
  /** Its position in the walk. */
  readonly index: number;
  /** Several if they ran side by side. */
  readonly tasks: Task[];
  /** Someone updated the state just before it. */
  readonly followsUpdate: boolean;
  /** How many verdicts came before it. Only generated code tells. */
  readonly verdictsBefore?: number;
}

export interface RecordedVerdict {
  readonly judge: string;
  readonly route: string;
  readonly score?: number;
  readonly reason?: string;
  readonly forced: boolean;
  readonly stopped?: string;
}

/** One run of one graph: the outer one, or a subgraph in one run of its node. */
export interface Walk {
  /** The nodes that it is inside. */
  readonly subgraph: readonly string[];
  readonly steps: Step[];
  /** The recording begins after the run did. */
  readonly isResumed: boolean;
  /** It is known to have reached its end. */
  hasEnded: boolean;
  verdicts: readonly RecordedVerdict[];
}

export interface Recording {
  /** The outer graph's is first. */
  readonly walks: readonly Walk[];
  /** The steps of all walks, in the order in which they began. */
  readonly steps: readonly Step[];
  /** What was passed over or went wrong. */
  readonly notes: readonly string[];
}

/** In a fixed order, each once. */
export function nodesIn({ tasks }: Step): string[] {
  return [...new Set(tasks.map(({ node }) => node))].sort();
}

/** `search`, or `docs + web` */
export function nameOf(step: Step): string {
  return nodesIn(step).join(' + ');
}

export function stateBefore(step: Step | undefined): State | undefined {
  return step?.tasks.find(({ saw }) => saw)?.saw;
}

/** As the next step saw it, unless an update came between. */
export function stateAfter({ walk, index }: Step): State | undefined {
  const next: Step | undefined = walk.steps[index + 1];
  return next?.followsUpdate ? undefined : stateBefore(next);
}
