// A run as LangGraph's debug stream tells it. Values are kept only in brief, so that a long history fits in memory.
import type { Brief, ToolCall } from './values';

export interface Write extends Brief {
  /** The written value holds something that the old value did not. */
  readonly isNews: boolean;
}

export type State = ReadonlyMap<string, Brief>;

/** One run of a node. */
export interface Task {
  readonly node: string;
  /** The state that the task was given. Undefined if it got an argument of its own by `Send`. */
  readonly saw?: State;
  /** The task's writes by state key. Undefined if it failed, paused, or was cut off. */
  wrote?: ReadonlyMap<string, Write>;
  calls?: readonly ToolCall[];
}

export interface Step {
  readonly walk: Walk;
  /** The step's position in its walk. */
  readonly index: number;
  /** The step's tasks: several if nodes ran side by side. */
  readonly tasks: Task[];
  /** Someone updated the state just before this step. */
  readonly followsUpdate: boolean;
  /** How many verdicts came before this step. Only generated code records them. */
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
  /** The nodes of the parent graphs around this walk, outermost first. Empty for the outer graph. */
  readonly subgraph: readonly string[];
  readonly steps: Step[];
  /** The recording begins after the run did. */
  readonly isResumed: boolean;
  /** The walk is known to have reached its end. */
  hasEnded: boolean;
  verdicts: readonly RecordedVerdict[];
}

export interface Recording {
  /** The outer graph's walk comes first. */
  readonly walks: readonly Walk[];
  /** The steps of all walks, in the order in which they began. */
  readonly steps: readonly Step[];
  /** Messages about what was skipped in the recording, or went wrong in the run. */
  readonly notes: readonly string[];
}

/** The names of a step's nodes, sorted and without repeats. */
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

/** The state after a step, as the next step saw it. Undefined if an update came between. */
export function stateAfter({ walk, index }: Step): State | undefined {
  const next: Step | undefined = walk.steps[index + 1];
  return next?.followsUpdate ? undefined : stateBefore(next);
}
