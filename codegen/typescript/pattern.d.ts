// Stands in for the part of a generated file that comes from the pattern, so that the rest can be type-checked.
// The build takes the types of the constants from here, and what that part must import.
import type { Handler, Material, Merge, NodeEdges, NodeSettings, Usage, Verdict } from './types';

export const PATTERN: { id: string; description: string };
export const RECURSION_LIMIT: number;
export const MAX_ITERATIONS: number | null;
export const MAX_TOTAL_TOOL_CALLS: number | null;
export const MAX_WEB_SEARCH_CALLS: number | null;
export const FINAL_ARTIFACT: string;
export const NODE_SETTINGS: Readonly<Record<string, NodeSettings>>;
export const STATE: Map<string, Merge>;
export const ENTRY: string;
export const NODES: Map<string, NodeEdges>;
export const GROUPS: Map<string, string[]>;
export const INTERRUPT_BEFORE: string[];
export const INTERRUPT_AFTER: string[];
export const NODE_NAMES: Map<string, string>;
export const STATE_NAMES: Map<string, string>;

export interface State {
  task?: string;
  readonly __verdicts__: readonly Verdict[];
  readonly __usage__?: Usage;
  readonly __material__?: readonly Material[];
}
export interface Update {
  task?: string;
}
export type GraphState = State;
export type GraphUpdate = Update;
export interface Handlers {
  finalize?: Handler<State, Update | undefined>;
}
export type PartialHandlers = Partial<Handlers>;
