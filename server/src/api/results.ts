// The JSON that the command line prints and the library returns. docs/json.md explains each field.

export type Severity = 'error' | 'warning' | 'info';

/** As in LSP: from 0, in UTF-16 units, not counting a BOM. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface TextEdit {
  readonly range: Range;
  readonly newText: string;
}

export interface DiagnosticFix {
  /** The kind of fix, the same in every language. */
  readonly id: string;
  readonly title: string;
  /** It may be applied without a look at the others. */
  readonly preferred: boolean;
  /** `fix` applies it. */
  readonly automatic: boolean;
  /** For the text as it was checked: apply one fix, then check again. */
  readonly edits: readonly TextEdit[];
}

export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly range: Range;
  readonly related?: readonly { readonly range: Range; readonly message: string }[];
  /** In a large file, only the first diagnostics have them. */
  readonly fixes?: readonly DiagnosticFix[];
}

/** The worst case. The figures without stop are those on euleragent, and are given only where they are higher. */
export interface Figures {
  readonly steps: number;
  readonly steps_without_stop?: number;
  readonly recursion_limit: number;
  /** Model calls. */
  readonly attempts: number;
  readonly attempts_without_stop?: number;
  readonly cost?: number;
  readonly cost_without_stop?: number;
  /** The nodes that `cost` leaves out. */
  readonly nodes_without_cost?: readonly string[];
  /** False if the figures are upper bounds that no run may reach. */
  readonly exact: boolean;
}

/** A pattern without errors also has the figures. */
export interface CheckResult extends Partial<Figures> {
  readonly path: string;
  readonly valid: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** How many fixes were applied, if any. */
  readonly fixed?: number;
}

/** The fixed text, and its check. */
export interface FixResult extends CheckResult {
  readonly text: string;
}

export interface NodeBounds {
  readonly id: string;
  readonly max_runs: number;
  readonly max_attempts: number;
  /** The node's share of the costliest run. */
  readonly cost?: number;
}

/** What `x-stop` does at one judge. */
export interface LoopStop {
  readonly judge: string;
  readonly runs: number;
  readonly repeats?: number;
  readonly seconds?: number;
  readonly answer?: string;
  readonly next: string;
}

export interface LoopBounds {
  /** The loop's judges. */
  readonly anchors: readonly string[];
  readonly cycles: readonly (readonly string[])[];
  readonly skipped_when_forced: readonly string[];
  readonly skipped_list_truncated?: boolean;
  readonly note?: string;
  readonly stops?: readonly LoopStop[];
}

export interface Explanation extends Figures {
  readonly entry?: string;
  /** The judges' answers on the worst run, or null if that run cannot be given. */
  readonly witness: readonly string[] | null;
  readonly nodes: readonly NodeBounds[];
  readonly loops: readonly LoopBounds[];
  readonly tools?: readonly { readonly tool: string; readonly max_calls: number; readonly cap?: number }[];
}

export interface SimulatedStep {
  /** Several for a parallel group. */
  readonly nodes: readonly string[];
  readonly answer?: string;
  readonly count?: number;
  readonly forced?: true;
  readonly stopped?: 'runs';
}

export interface Simulation {
  readonly outcome: 'finished' | 'forced' | 'needs_answer';
  readonly steps: readonly SimulatedStep[];
  readonly waiting?: {
    readonly node: string;
    readonly routes: readonly string[];
    readonly answers: readonly string[];
  };
  readonly unused_answers?: readonly string[];
}

/** `decision`: a stop rule's `then` answers in place of a person. */
export type Safeguard = 'approval' | 'pause' | 'decision' | 'excluded_tool' | 'stop_rule' | 'limit';

/** One change between two versions of a pattern. */
export interface Difference {
  readonly kind: 'node' | 'edge' | 'limit' | 'setting';
  /**
   * `reordered`: a judge has the same edges, and some answer now takes another of them.
   * `bypassed`: the node still waits for a person, and a run can now go round it.
   */
  readonly change: 'added' | 'removed' | 'changed' | 'reordered' | 'renamed' | 'bypassed';
  /** A node's id, `from → to`, or a setting's path. */
  readonly name: string;
  /** The setting of a node that changed. */
  readonly key?: string;
  /** An edge's condition. */
  readonly when?: string;
  /** Any JSON value. Null where the setting is absent or has its default. */
  readonly before?: unknown;
  readonly after?: unknown;
  /** Where a run that bypasses the node gets to. */
  readonly reaches?: string;
  readonly weaker?: true;
  readonly safeguards?: readonly Safeguard[];
}

/** A name that a paused thread may use, and that the new version lacks. */
export interface GoneName {
  /** The thread waits at the node, has counts for the judge, or holds the state key. */
  readonly kind: 'node' | 'judge' | 'state';
  readonly name: string;
  readonly renamed_to?: string;
}

export interface Comparison {
  readonly id: string;
  /** Null if the old version was empty or had errors. */
  readonly before: Figures | null;
  readonly after: Figures;
  /** The changes that weaken a safeguard come first. */
  readonly changes: readonly Difference[];
  readonly would_not_resume: readonly GoneName[];
}

export interface TracedCycle {
  readonly nodes: readonly string[];
  readonly rounds: number;
  readonly subgraph: readonly string[];
  /** The state keys that no round changed. */
  readonly unchanged: readonly string[];
}

export interface TracedClue {
  readonly code: string;
  readonly message: string;
  readonly subgraph: readonly string[];
  readonly node?: string;
  readonly key?: string;
  readonly tool?: string;
}

export interface TracedVerdict {
  readonly judge: string;
  readonly count?: number;
  readonly answer?: string;
  readonly reason: string | null;
  readonly forced?: true;
  readonly stopped?: string;
}

/** Whether to mend the graph (`stuck`) or to raise the limit (`progressing`). */
export type Assessment = 'stuck' | 'progressing' | 'ended' | 'unclear';

/** How a recorded run stopped. `unknown` if the recording does not show it. */
export type Outcome = 'finished' | 'forced' | 'paused' | 'failed' | 'cut_off' | 'unknown';

/** The last four fields are there if the run was followed through a pattern. */
export interface Trace {
  readonly assessment: Assessment;
  readonly outcome: Outcome;
  readonly stopped_at?: string;
  /** The assessment and the outcome, in words. */
  readonly summary: string;
  readonly steps: number;
  readonly tokens: number | null;
  readonly cycles: readonly TracedCycle[];
  readonly clues: readonly TracedClue[];
  readonly notes: readonly string[];
  readonly steps_used?: number;
  readonly worst_case_steps?: number;
  readonly verdicts?: readonly TracedVerdict[];
  readonly answers?: readonly string[];
}

export interface RunClue {
  readonly path: string;
  readonly code: string;
  readonly message: string;
}

export interface NodeSummary {
  readonly node: string;
  readonly runs: number;
  /** In one run of the graph. */
  readonly most_runs: number;
  readonly worst_case_runs?: number;
  readonly tokens: number | null;
  readonly seconds: number | null;
}

export interface JudgeSummary {
  readonly judge: string;
  readonly passes: readonly { readonly round: number; readonly runs: number }[];
  readonly reasons: readonly { readonly reason: string; readonly count: number }[];
}

/** Many runs. It has a count for each outcome. The fields from `off_pattern` on need a pattern. */
export interface TraceSummary extends Readonly<Record<Outcome, number>> {
  readonly runs: number;
  readonly assessments: Readonly<Record<Assessment, number>>;
  readonly tokens: number | null;
  readonly runs_without_tokens: number;
  readonly median_steps: number;
  readonly most_steps: number;
  readonly nodes: readonly NodeSummary[];
  readonly clues: readonly RunClue[];
  readonly skipped_files: number;
  readonly skipped: readonly { readonly path: string; readonly message: string }[];
  readonly off_pattern?: number;
  /** The runs that reached their end after `x-stop.then` took them out of a loop. They are not among `finished`. */
  readonly handed_over?: number;
  readonly worst_case_steps?: number;
  /** The lowest `max_iterations` that stopped a run. */
  readonly recorded_limit?: number;
  readonly limits?: readonly { readonly max_iterations: number; readonly finished: number }[];
  readonly judges?: readonly JudgeSummary[];
}
