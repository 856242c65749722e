// A run as LangGraph's debug stream tells it. Values are kept only in brief, so that a long history fits in memory.
import type { Fact } from './facts';
import { sum, type Tokens } from './tokens';

export interface Brief {
  /** The same for equal values. */
  readonly digest: string;
  readonly text: string;
  /** For a list, its length. */
  readonly items?: number;
  /** For a long value: the key's value before, and this one, from where they differ. */
  readonly difference?: readonly [string, string];
}

/** A key's value from one write to the next. It is unknown until a node sees it, since a reducer has a say. */
export interface Cell {
  value?: Brief;
}

export type State = ReadonlyMap<string, Cell>;

export interface Write {
  readonly value: Brief;
  /** `more` if it holds something that the old value did not, and `less` if it is empty or only a part of that. */
  readonly asks?: 'more' | 'less';
  readonly before?: Cell;
  readonly after: Cell;
}

/** One run of a node, or one call of a `task()`. */
export interface Task {
  readonly node: string;
  /** The task's writes by state key. Undefined if it failed, paused, or was cut off. */
  wrote?: ReadonlyMap<string, Write>;
  /** It returned every key that it was given, as `{...state}` does. */
  returnsAll?: boolean;
  /** What it wrote, in parts that can be compared. In a long run, only the latest tasks keep theirs. */
  facts?: readonly Fact[];
  error?: string;
  isPaused?: boolean;
  /** Without the time that it waited at a pause. NaN if the recording has no timestamps. */
  seconds: number;
  readonly tokens: Tokens;
}

export interface Step {
  readonly walk: Walk;
  /** The step's position in its walk. */
  readonly index: number;
  /** The step's tasks: several if nodes ran side by side. */
  readonly tasks: Task[];
  /** The state as the step began. */
  state: State;
  /** Someone updated the state just before this step. */
  readonly followsUpdate: boolean;
  /** How many verdicts came before this step. Only generated code records them. */
  readonly verdictsBefore?: number;
}

export interface RecordedVerdict {
  readonly judge: string;
  readonly count?: number;
  readonly route: string;
  readonly score?: number;
  readonly reason?: string;
  /** The same for two verdicts with one route and one reason. Undefined without a reason. */
  readonly digest?: string;
  readonly forced: boolean;
  readonly stopped?: string;
}

/** One run of one graph: the outer one, or a subgraph in one run of its node. The `task()` calls of a node are one too. */
export interface Walk {
  /** The nodes of the parent graphs around this walk, outermost first. Empty for the outer graph. */
  readonly subgraph: readonly string[];
  readonly isOfCalls: boolean;
  readonly steps: Step[];
  /** The recording begins after the run did. */
  readonly isResumed: boolean;
  /** The walk is known to have reached its end. */
  hasEnded: boolean;
  hasCheckpoints: boolean;
  /** The nodes that the last checkpoint has next, until one of them begins. */
  waiting: readonly string[];
  verdicts: readonly RecordedVerdict[];
  /** The short values of the state as it was last seen. */
  lastState: readonly Fact[];
}

export interface Recording {
  /** The outer graph's walk comes first. */
  readonly walks: readonly Walk[];
  /** The steps of all walks, in the order in which they began. */
  readonly steps: readonly Step[];
  /** How the last call of the stream ended, if the recording says so. */
  readonly end?: { readonly error?: string };
  /** Only the start of the run was read. */
  readonly isTooLong: boolean;
  /** Messages about what was skipped in the recording. */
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

/** Undefined if the recording shows none. */
export function tokensOf({ walks }: Recording): number | undefined {
  return sum(walks[0].steps.flatMap(({ tasks }) => tasks.map(({ tokens }) => tokens.total)));
}
