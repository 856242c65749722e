import type { Graph, Link, Vertex } from '../graph/graph';
import type { Change } from '../syntax/patch/change';
import type { Path } from '../syntax/value';
import type { Refusal } from '../wording/refusal';

/** What a refactoring is asked about: a position in `nodes`, or in `edges`. */
export type Subject = { readonly node: number } | { readonly edge: number };

/** The changes to the data, which are made in their order. The scenarios are brought up to date afterwards. */
export interface Plan {
  readonly changes: readonly Change[];
  /** Where the name that the author will want to replace stands afterwards. */
  readonly newName?: Path;
  /** Says more than the refactoring's own title, such as what else is removed. */
  readonly title?: string;
  /** The id of the step at which a run starts afterwards, if that is meant to change. */
  readonly entry?: string;
}

/** Undefined where the refactoring makes no sense, and a refusal where it does but cannot be done. */
export type Proposal = Plan | Refusal | undefined;

/** Works on a pattern without errors. It only proposes: `ide/refactor.ts` tries the plan. */
export interface Refactoring {
  /** The end of the code action's kind. */
  readonly name: string;
  title(): string;
  /** For a branch of a parallel group, `vertex` is the group. */
  onNode?(graph: Graph, node: number, vertex: Vertex): Proposal;
  onEdge?(graph: Graph, link: Link & { readonly edge: number }): Proposal;
}
