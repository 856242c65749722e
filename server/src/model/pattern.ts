// The typed view of a file. It is read from any data, valid or not: what cannot be read is undefined, or ''
// in a list of names, and every list keeps the positions that it has in the file.
import type { Path, ValueMap } from '../syntax/value';
import type { Condition } from './condition';
import type { Scenario, StopRules } from './extensions';
import type { ShapeIssue } from './shape';

export const FINALIZE = 'finalize';

export interface Artifact {
  readonly name: string;
  /** Where the name is written, relative to the node, such as `['artifacts', 'primary']`. */
  readonly path: Path;
}

export interface PatternNode {
  readonly id: string | undefined;
  readonly kind: 'llm' | 'judge' | undefined;
  readonly routes: readonly string[] | undefined;
  readonly mode: 'execute' | 'plan' | undefined;
  readonly maxLoops: number | undefined;
  readonly forceTool: string | undefined;
  readonly excludedTools: readonly string[];
  readonly minProposals: number | undefined;
  readonly toolBudgets: readonly (readonly [tool: string, calls: number])[];
  readonly artifacts: readonly Artifact[];
  readonly interruptBefore: boolean;
  readonly interruptAfter: boolean;
  readonly reads: readonly string[] | undefined;
  readonly writes: readonly string[] | undefined;
  readonly stop: StopRules | undefined;
  /** The `x-cost` of one attempt. */
  readonly cost: number | undefined;
}

export interface PatternEdge {
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly when: string;
  readonly condition: Condition;
}

export interface ParallelGroup {
  readonly id: string | undefined;
  readonly branches: readonly string[];
  readonly join: string | undefined;
}

export interface StateKey {
  readonly type: string | undefined;
  readonly merge: string | undefined;
}

export interface Pattern {
  /** The whole file, with aliases expanded and ambiguous scalars settled. */
  readonly data: ValueMap;
  readonly issues: readonly ShapeIssue[];
  readonly id: string;
  readonly description: string;
  /** `defaults.max_iterations`, if it is valid. */
  readonly maxIterations: number | undefined;
  /** Whether `defaults.max_iterations` has any value, valid or not, or an error may hide one. */
  readonly setsMaxIterations: boolean;
  readonly maxToolCalls: number | undefined;
  readonly maxWebSearches: number | undefined;
  readonly nodes: readonly PatternNode[];
  readonly edges: readonly PatternEdge[];
  readonly groups: readonly ParallelGroup[];
  readonly state: ReadonlyMap<string, StateKey> | undefined;
  readonly finalArtifact: string | undefined;
  readonly scenarios: readonly Scenario[];
  /** For each item of `x-scenarios` that is no scenario, by its position: why not. The paths are relative to the item. */
  readonly misshapenScenarios: ReadonlyMap<number, readonly ShapeIssue[]>;
  /** How the value at a path is written, for a number that `data` cannot hold exactly. */
  readonly writtenAt: (path: Path) => string;
  /** Whether a name occurs in text that has a syntax error. Nothing is then concluded from its absence. */
  readonly isInDamagedText: (name: string) => boolean;
}

/** Names of this form belong to LangGraph and the runtime. */
export function isReservedName(name: string): boolean {
  return name.length >= 4 && name.startsWith('__') && name.endsWith('__');
}

export type NodeIdFault = 'finalize' | 'reserved' | 'separator';

/** Why a node cannot have this id, if it cannot. */
export function nodeIdFault(id: string): NodeIdFault | undefined {
  if (id === FINALIZE) return 'finalize';
  if (isReservedName(id)) return 'reserved';
  return /[:|]/.test(id) ? 'separator' : undefined;
}

const TYPE_FOR_MERGE = new Map([
  ['append_list', 'list'],
  ['sum_int', 'integer'],
  ['concat_str', 'string'],
]);

/** The one type that a merge works on; undefined if it works on any. */
export function typeForMerge(merge: string): string | undefined {
  return TYPE_FOR_MERGE.get(merge);
}

/** The merge that keeps every write to a key of this type. */
export function combiningMerge(type: string | undefined): string | undefined {
  return [...TYPE_FOR_MERGE].find(([, fits]) => fits === type)?.[0];
}

export interface NameAt {
  readonly name: string;
  readonly path: Path;
}

/** Every item of every `reads_state` and `writes_state`. */
export function stateUses({ nodes }: Pattern): NameAt[] {
  const uses: NameAt[] = [];
  nodes.forEach(({ reads, writes }, node) => {
    reads?.forEach((name, i) => void uses.push({ name, path: ['nodes', node, 'reads_state', i] }));
    writes?.forEach((name, i) => void uses.push({ name, path: ['nodes', node, 'writes_state', i] }));
  });
  return uses.filter(({ name }) => name !== '');
}

export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let suffix = 2; isTaken(name); suffix++) name = `${wanted}_${suffix}`;
  return name;
}
