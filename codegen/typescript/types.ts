import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { StructuredToolInterface } from '@langchain/core/tools';
import type {
  BaseChannel,
  BaseCheckpointSaver,
  BaseStore,
  CommandInstance,
  CompiledStateGraph,
  LangGraphRunnableConfig,
  Runtime,
} from '@langchain/langgraph';

/** What a judge answered, and where that led. */
export interface Verdict {
  readonly judge: string;
  /** Which of this judge's runs it was, from 1. */
  readonly count: number;
  readonly route: string;
  readonly score: number | null;
  readonly reason: string | null;
  readonly suggestions: readonly string[];
  /** The id of a node or a parallel group, or `finalize`. */
  readonly next: string;
  readonly forced: boolean;
  /** The rule of the judge's x-stop that ended the loop, if one did. */
  readonly stopped?: 'runs' | 'repeats' | 'seconds';
}

export interface NodeSettings {
  readonly kind: 'llm' | 'judge';
  readonly prompt: string;
  readonly runner: {
    readonly mode: 'execute' | 'plan';
    readonly max_loops: number;
    readonly force_tool: string | null;
    readonly exclude_tools: readonly string[];
    readonly min_proposals: number | null;
  };
  readonly tool_call_budget: Readonly<Record<string, number>>;
  readonly artifacts: { readonly primary: string | null; readonly secondary: readonly string[] };
  readonly routes: readonly string[];
  readonly reads_state: readonly string[];
  /** Each key with its type, if the pattern gives one. */
  readonly writes_state: Readonly<Record<string, string | null>>;
  /** By `mode: plan`, or by an edge with `approvals_resolved`. */
  readonly needs_approval: boolean;
  /** False with `x-cost: 0`. */
  readonly calls_model: boolean;
}

/** What a run has used, through the model and the tools that the graph was given. */
export interface Usage {
  readonly model_calls: number;
  readonly tool_calls: Readonly<Record<string, number>>;
  /** By node, where the model reports them. */
  readonly tokens: Readonly<Record<string, { input_tokens: number; output_tokens: number; total_tokens: number }>>;
}

/** What a tool has found, or the text of a node that has no artifact. Later nodes are shown it. */
export interface Material {
  readonly node: string;
  readonly tool?: string;
  readonly args?: unknown;
  readonly text: string;
}

export interface BuildOptions {
  /** Runs each node that has no handler: one model for all, or one for each node's id. */
  model?: BaseChatModel | Readonly<Record<string, BaseChatModel>> | ((id: string) => BaseChatModel | undefined);
  tools?: readonly StructuredToolInterface[];
  checkpointer?: BaseCheckpointSaver | boolean;
  store?: BaseStore;
  /** The pattern's id by default. */
  name?: string;
  /** An undeclared state key is an error. `true` makes a handler for no node one too, and `false` only warns. */
  strict?: boolean;
  /** For threads of an earlier version of the pattern: old node ids and state keys, each with its new name or null. */
  renamed?: Readonly<Record<string, string | null>>;
}

export type WithModel = BuildOptions & { model: NonNullable<BuildOptions['model']> };

type Result<Returned> = Returned | CommandInstance<unknown, object>;

/** A function, or a Runnable such as a chain, a ToolNode or a compiled graph. */
export type Handler<Seen, Returned> =
  // biome-ignore lint/suspicious/noExplicitAny: the context's type is the caller's own
  | ((state: Seen, config: LangGraphRunnableConfig<any> & Runtime<any>) => Result<Returned> | Promise<Result<Returned>>)
  | { invoke(state: never, config?: never): Promise<unknown> };

type Channels<Read, Written> = {
  [Key in keyof Read & string]-?: BaseChannel<Read[Key], Key extends keyof Written ? Written[Key] : never>;
};

export type GraphOf<Read, Written> = CompiledStateGraph<
  Read,
  Written,
  string,
  Channels<Read, Written>,
  Channels<Read, Written>
>;

type AnswerKey = 'route' | 'score' | 'reason' | 'suggestions';
type StrayKeys<Returned, Seen> = unknown extends Returned
  ? never
  : Returned extends { lg_name: 'Command' } | readonly unknown[]
    ? never
    : Returned extends object
      ? Exclude<keyof Returned & string, keyof Seen | ('route' extends keyof Returned ? AnswerKey : never)>
      : never;

/** TypeScript lets a function return more keys than its type has, which would let a misspelt one through. */
export type WithoutStrayKeys<Given, Known, Seen> = {
  [Id in keyof Given]: Id extends keyof Known
    ? Given[Id] extends (...args: never[]) => infer Returned
      ? [StrayKeys<Awaited<Returned>, Seen>] extends [never]
        ? unknown
        : { notAStateKey: StrayKeys<Awaited<Returned>, Seen> }
      : unknown
    : { notANode: Id };
};

export type Merge = 'append_list' | 'sum_int' | 'concat_str' | 'last_write' | 'first_write' | 'merge_by_name';
export type Comparison = '>=' | '>' | '<=' | '<' | '==';
export type Edge = { route?: string; score?: [Comparison, number]; to: string; loops: boolean };
export type Stop = { runs: number; repeats: number | null; seconds: number | null; to: string | null };
export type Judge = { routes: string[]; writes: string[]; edges: Edge[]; stop?: Stop };
export type NodeEdges = Judge | { to: string };
export type Values = Record<string, unknown>;
export type Write = [key: string, value: unknown];
export type Renamed = NonNullable<BuildOptions['renamed']>;
/** By node: a person's answer in place of the handler's, or that the node stays paused. Each is used once. */
export type Resumed = Map<string, Values | 'wait'>;
export type Report = (key: string, message: string) => void;
export type History = { counts: Record<string, number>; verdicts: readonly Verdict[]; started: number | undefined };
