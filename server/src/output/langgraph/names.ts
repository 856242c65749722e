// The nodes and state keys of the generated graph, and what they are called inside it.
import { type Graph, idsOf, isReachable, type Vertex } from '../../graph/graph';
import { FINALIZE, type StateKey, stateUses, unusedName } from '../../model/pattern';

/** The names that LangGraph refuses in one target language. */
export interface Refusals {
  node(id: string, stateKeys: ReadonlySet<string>): boolean;
  stateKey(key: string): boolean;
}

export interface GraphNames {
  /** The vertices that a run can reach. */
  readonly vertices: readonly Vertex[];
  readonly state: ReadonlyMap<string, StateKey>;
  readonly renamedNodes: ReadonlyMap<string, string>;
  readonly renamedKeys: ReadonlyMap<string, string>;
}

/** The state keys that every graph has, unless its pattern uses the name. */
const BUILT_IN_KEYS: readonly [string, StateKey][] = [
  ['task', { type: 'string', merge: 'last_write' }],
  ['artifacts', { type: 'files', merge: 'merge_by_name' }],
];

function renamed(
  names: readonly string[],
  isRefused: (name: string) => boolean,
  others: Iterable<string>,
): Map<string, string> {
  const taken = new Set([...names, ...others]);
  return new Map(
    names.filter(isRefused).map((name) => {
      const safe = unusedName(`${name.replace(/^_+/, '').replaceAll(':', '_')}_`, (candidate) => taken.has(candidate));
      taken.add(safe);
      return [name, safe];
    }),
  );
}

export function graphNames(graph: Graph, refuses: Refusals): GraphNames {
  const { pattern } = graph;
  const vertices = graph.vertices.filter((vertex) => isReachable(graph, vertex));
  const declared =
    pattern.state ?? new Map(stateUses(pattern).map(({ name }) => [name, { type: undefined, merge: 'last_write' }]));
  const builtIn = BUILT_IN_KEYS.filter(([key]) => !declared.has(key) && !graph.nodeIndex.has(key));
  const state = new Map([...builtIn, ...declared]);
  const ids = [...vertices.flatMap((vertex) => idsOf(graph, vertex)), FINALIZE];
  const renamedKeys = renamed([...state.keys()], refuses.stateKey, ids);
  const stateKeys = new Set([...state.keys(), ...renamedKeys.values()]);
  return { vertices, state, renamedKeys, renamedNodes: renamed(ids, (id) => refuses.node(id, stateKeys), stateKeys) };
}
