import { type Graph, type Link, type Loop, pathOf, staysInLoop, type Vertex } from '../../graph/graph';
import { conditionLabel } from '../../model/condition';
import type { PatternNode } from '../../model/pattern';
import { counted, listed, visible } from '../../model/wording';
import type { Path } from '../../syntax/value';
import type { Arrow, Box, Mark, Picture, Region } from './picture';

export function boxKey({ kind, group, nodes }: Vertex): string {
  return kind === 'finalize' || kind === 'nowhere' ? kind : group === undefined ? `n${nodes[0]}` : `g${group}`;
}

/** Edges with the same ends share an arrow. */
export function arrowKey({ from, to }: Pick<Link, 'from' | 'to'>, forced = false): string {
  return `${boxKey(from)}-${forced ? 'forced' : boxKey(to)}`;
}

/** Called for each element with the places that it stands for; returns the findings there. */
export type Marker = (key: string, paths: readonly Path[]) => Mark | undefined;

function details({ maxLoops, mode, forceTool, interruptBefore, interruptAfter }: PatternNode): string[] {
  const pauses = [interruptBefore ? ['before'] : [], interruptAfter ? ['after'] : []].flat();
  return [
    maxLoops === undefined ? '' : `max_loops ${maxLoops}`,
    mode === 'plan' ? `approval${forceTool ? `: ${visible(forceTool)}` : ''}` : '',
    pauses.length > 0 ? `pauses ${pauses.join(' and ')}` : '',
  ].filter(Boolean);
}

function region({ pattern: { maxIterations } }: Graph, { anchors }: Loop, key: string): Region {
  const bounded = anchors.length > 0 && maxIterations !== undefined;
  return { key, bounded, caption: bounded ? `loop · max ${maxIterations}` : 'UNBOUNDED LOOP' };
}

export function describePicture(graph: Graph, summary: string, marker: Marker): Picture {
  const { pattern, vertices, finalize, entry } = graph;
  const loopKeys = new Map(graph.loops.map((loop, i) => [loop, `loop${i}`]));
  const bound = pattern.maxIterations === undefined ? 'no limit' : `max ${counted(pattern.maxIterations, 'run')}`;
  const nodeBox = (index: number, vertex?: Vertex): Box => {
    const node = pattern.nodes[index];
    const role = node.kind === 'judge' ? [vertex?.loop ? `anchor · ${bound}` : 'judge'] : [];
    return {
      key: `n${index}`,
      kind: node.kind ?? 'llm',
      title: visible(node.id ?? ''),
      details: [...role, ...details(node)],
      human: node.mode === 'plan' || node.interruptBefore || node.interruptAfter,
      mark: marker(`n${index}`, [['nodes', index]]),
    };
  };
  const boxes = vertices.map((vertex): Box => {
    const key = boxKey(vertex);
    const loop = vertex.loop && loopKeys.get(vertex.loop);
    if (vertex.kind !== 'group') return { ...nodeBox(vertex.nodes[0], vertex), loop };
    const branches = vertex.nodes.map((index) => nodeBox(index));
    return {
      key,
      kind: 'group',
      title: `${visible(vertex.id)} · in parallel`,
      details: [],
      branches,
      loop,
      mark: marker(key, [pathOf(vertex)]),
    };
  });
  const artifact = pattern.finalArtifact ? [visible(pattern.finalArtifact)] : [];
  boxes.push({
    key: boxKey(finalize),
    kind: 'finalize',
    title: finalize.id,
    details: artifact,
    mark: marker(boxKey(finalize), [['finalize']]),
  });

  const arrows: Arrow[] = entry
    ? [{ key: 'start-entry', kind: 'plain', from: 'start', to: boxKey(entry), labels: [] }]
    : [];
  for (const vertex of vertices) {
    const byTarget = new Map<string, Link[]>();
    for (const link of vertex.out) {
      // A name that is no node gets a box of its own, so that the slip can be seen.
      const to = link.to.kind === 'nowhere' ? `missing${link.edge ?? boxKey(vertex)}` : boxKey(link.to);
      const written = link.edge === undefined ? pattern.groups[vertex.group ?? 0].join : pattern.edges[link.edge].to;
      if (link.to.kind === 'nowhere')
        boxes.push({ key: to, kind: 'missing', title: visible(written ?? '?'), details: ['no such node'] });
      if (!byTarget.get(to)?.push(link)) byTarget.set(to, [link]);
    }
    for (const [to, links] of byTarget) {
      const key = links[0].to.kind === 'nowhere' ? `to-${to}` : arrowKey(links[0]);
      const labels = [...new Set(links.map(({ condition }) => visible(conditionLabel(condition))))].filter(Boolean);
      const paths = links.map(({ edge }) => (edge === undefined ? [...pathOf(vertex), 'join'] : ['edges', edge]));
      const shown = labels.length > 4 ? [listed([...labels.slice(0, 2), `${labels.length - 2} more`])] : labels;
      arrows.push({
        key,
        kind: staysInLoop(links[0]) ? 'loop' : 'plain',
        from: boxKey(vertex),
        to,
        labels: shown,
        mark: marker(key, paths),
      });
    }
    if (vertex.kind === 'judge' && vertex.loop && pattern.maxIterations !== undefined) {
      const key = arrowKey({ from: vertex, to: finalize }, true);
      const mark = marker(key, [['defaults', 'max_iterations']]);
      arrows.push({
        key,
        kind: 'forced',
        from: boxKey(vertex),
        to: boxKey(finalize),
        labels: [`forced on run ${pattern.maxIterations}`],
        mark,
      });
    }
  }
  const start: Box[] = entry ? [{ key: 'start', kind: 'start', title: 'start', details: [] }] : [];
  return {
    title: visible(pattern.id),
    summary,
    boxes: [...start, ...boxes],
    arrows,
    loops: [...loopKeys].map(([loop, key]) => region(graph, loop, key)),
  };
}
