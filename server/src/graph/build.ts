import { Candidates } from '../model/nearest';
import { FINALIZE, type Pattern } from '../model/pattern';
import { findComponents } from './components';
import { actsAsJudge, type Graph, type Link, type Loop, type Vertex } from './graph';
import { resolveGroups } from './groups';
import type { Structure } from './structure';
import { sameNodes, sameStructure, structureOf } from './structure';
import { verdictsOf } from './verdicts';

/** What LangGraph and other tools call `finalize`. */
const NAMES_FOR_THE_END = /^(?:__)?(?:end|final|finish|done|exit|stop)(?:__)?$/i;
const NO_LINKS: Link[] = [];

function newVertex(index: number, id: string, kind: Vertex['kind'], nodes: readonly number[], group?: number): Vertex {
  return {
    index,
    id,
    kind,
    nodes,
    group,
    out: NO_LINKS,
    incoming: 0,
    loop: undefined,
    verdicts: undefined,
    mayHaveMoreIn: false,
    mayHaveMoreOut: false,
  };
}

function connect(link: Link): void {
  const { from } = link;
  // Pushing to an empty array reserves room for many links, and most vertices have one or two.
  if (from.out.length < 2) from.out = from.out.length === 0 ? [link] : [from.out[0], link];
  else from.out.push(link);
  link.to.incoming++;
}

/** Builds the graph of any pattern, with or without errors, in time linear in its size. `earlier` is used only as a cache. */
export function buildGraph(pattern: Pattern, earlier?: Graph): Graph {
  const structure = structureOf(pattern);
  const isUnchanged = earlier && sameStructure(earlier.structure, structure);
  return { ...(isUnchanged ? earlier : build(structure, earlier)), pattern, structure };
}

type Built = Omit<Graph, 'pattern'>;

function build(structure: Structure, earlier: Built | undefined): Built {
  const { nodes, edges, groups, hasReadableEdges } = structure;
  const idsInDamagedText = new Set(structure.idsInDamagedText);
  // While edges are being typed the nodes stay as they are, and so does what was guessed for mistyped names.
  const { nodeIndex, ids } = earlier && sameNodes(earlier.structure, structure) ? earlier : indexNodes(structure);
  const { members, groupOfNode, faults: groupFaults, unknownNames, certain } = resolveGroups(structure, nodeIndex);

  const vertices: Vertex[] = [];
  const groupVertices = new Map<number, Vertex>();
  const allDistinct = nodeIndex.size === nodes.length;
  const vertexOfNode = nodes.map(({ id, kind }, index) => {
    if (id === undefined || (!allDistinct && nodeIndex.get(id) !== index)) return undefined;
    const group = groupOfNode.get(index);
    let vertex = group === undefined ? undefined : groupVertices.get(group);
    if (!vertex) {
      vertex =
        group === undefined
          ? newVertex(vertices.length, id, kind ?? 'unknown', [index])
          : newVertex(vertices.length, groups[group].id ?? id, 'group', members[group], group);
      vertices.push(vertex);
      if (group !== undefined) groupVertices.set(group, vertex);
    }
    if (idsInDamagedText.has(id)) vertex.mayHaveMoreIn = vertex.mayHaveMoreOut = true;
    return vertex;
  });
  const finalize = newVertex(vertices.length, FINALIZE, 'finalize', []);
  const nowhere = newVertex(vertices.length + 1, '', 'nowhere', []);
  const named = (id: string | undefined): Vertex | undefined => {
    const index = id === undefined ? undefined : nodeIndex.get(id);
    return index === undefined ? (id === FINALIZE ? finalize : undefined) : vertexOfNode[index];
  };
  const nearestId = ids.guesser();
  const guessId = (name: string): string | undefined =>
    name === 'END' ? FINALIZE : (nearestId(name) ?? (NAMES_FOR_THE_END.test(name) ? FINALIZE : undefined));
  const mayLackEdges = !hasReadableEdges || !certain;
  const inDoubt = { targets: mayLackEdges, origins: mayLackEdges, groups: !certain };

  for (const [group, from] of groupVertices) {
    connect({ from, to: named(groups[group].join) ?? nowhere, edge: undefined, condition: { type: 'always' } });
  }
  edges.forEach(({ from: fromId, to: toId, condition }, edge) => {
    const from = fromId === FINALIZE ? undefined : named(fromId);
    const to = named(toId);
    if (!to) {
      if (toId) unknownNames.push({ name: toId, path: ['edges', edge, 'to'] });
      const meant = named(toId && guessId(toId));
      if (meant) meant.mayHaveMoreIn = true;
      else inDoubt.targets = true;
    }
    if (!from) {
      if (fromId) unknownNames.push({ name: fromId, path: ['edges', edge, 'from'] });
      const meant = named(fromId && guessId(fromId));
      if (meant) meant.mayHaveMoreOut = true;
      else inDoubt.origins = true;
      if (to) to.mayHaveMoreIn = true;
    } else if (from.group === undefined) {
      connect({ from, to: to ?? nowhere, edge, condition });
    } else if (to && toId !== groups[from.group].join && from.out[0].to !== nowhere) {
      const kind = to === finalize ? 'edge-to-finalize' : 'edge-elsewhere';
      groupFaults.push({ kind, group: from.group, name: toId ?? '', path: ['edges', edge, 'to'] });
      to.mayHaveMoreIn = true;
    }
  });
  for (const vertex of vertices) {
    if (vertex.kind === 'judge') vertex.verdicts = verdictsOf(nodes[vertex.nodes[0]].routes ?? [], vertex.out);
  }

  const sources = vertices.filter((vertex) => vertex.incoming === 0 && vertex.out.length > 0 && !vertex.mayHaveMoreIn);
  const entry = sources[0] ?? vertices[0];
  const starts = sources.length > 0 ? sources : vertices.slice(0, 1);
  const depth = depthsFrom([starts, vertices.filter((vertex) => vertex.mayHaveMoreIn)], vertices.length + 2);
  return {
    structure,
    vertices,
    finalize,
    nodeIndex,
    vertexOfNode,
    ...findLoops(vertices),
    sources,
    entry,
    depth,
    groupFaults,
    unknownNames,
    ids,
    guessId,
    inDoubt,
  };
}

function indexNodes({ nodes }: Structure): Pick<Graph, 'nodeIndex' | 'ids'> {
  const nodeIndex = new Map<string, number>();
  // From the end, so that the first node with an id wins.
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { id } = nodes[index];
    if (id !== undefined && id !== FINALIZE) nodeIndex.set(id, index);
  }
  return { nodeIndex, ids: new Candidates(() => [...[...nodeIndex.keys()].reverse(), FINALIZE]) };
}

function findLoops(vertices: readonly Vertex[]): Pick<Graph, 'loops' | 'order'> {
  const loops: Loop[] = [];
  const order: Vertex[] = [];
  findComponents(
    vertices,
    vertices.length,
    (link) => link.to.index < vertices.length,
    (members, hasCycle) => {
      const loop = hasCycle ? { members, judges: members.filter(actsAsJudge) } : undefined;
      for (const member of members) {
        member.loop = loop;
        order.push(member);
      }
    },
  );
  for (const vertex of vertices) {
    if (vertex.loop?.members[0] === vertex) loops.push(vertex.loop);
  }
  return { loops, order: order.reverse() };
}

/** Searches breadth first from each set of starts in turn. */
function depthsFrom(startSets: readonly (readonly Vertex[])[], size: number): Int32Array {
  const depth = new Int32Array(size).fill(-1);
  for (const starts of startSets) {
    const queue = starts.filter(({ index }) => depth[index] < 0);
    for (const { index } of queue) depth[index] = 0;
    for (const vertex of queue) {
      for (const { to } of vertex.out) {
        if (depth[to.index] >= 0) continue;
        depth[to.index] = depth[vertex.index] + 1;
        queue.push(to);
      }
    }
  }
  return depth;
}
