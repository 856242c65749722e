import { t } from '@vscode/l10n';
import { type Graph, type Link, type Loop, pathOf, staysInLoop, type Vertex } from '../../graph/graph';
import { guardOf, stopRulesOf } from '../../graph/guard';
import { STOP_KEY } from '../../model/extensions';
import type { PatternNode } from '../../model/pattern';
import { byKey } from '../../syntax/by-key';
import type { Path } from '../../syntax/value';
import { conditionLabel } from '../../wording/graph';
import { listed, visible } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import type { Arrow, Box, Mark, Picture, Region } from './picture';

export function boxKey({ kind, group, nodes }: Vertex): string {
  return kind === 'finalize' || kind === 'nowhere' ? kind : group === undefined ? `n${nodes[0]}` : `g${group}`;
}

/** Edges with the same ends share an arrow. */
export function arrowKey({ from, to }: Pick<Link, 'from' | 'to'>, forced = false): string {
  return `${boxKey(from)}-${forced ? 'forced' : boxKey(to)}`;
}

/** Gives the mark for the findings on an element of the picture. `paths` are the places that the element stands for. */
export type Marker = (key: string, paths: readonly Path[]) => Mark | undefined;

function details({ maxLoops, mode, forceTool, interruptBefore, interruptAfter }: PatternNode): string[] {
  const approval = forceTool ? t('approval: {tool}', { tool: visible(forceTool) }) : t('approval');
  return [
    maxLoops === undefined ? '' : `max_loops ${maxLoops}`,
    mode === 'plan' ? approval : '',
    interruptBefore && interruptAfter
      ? t('pauses before and after')
      : interruptBefore
        ? t('pauses before')
        : interruptAfter
          ? t('pauses after')
          : '',
  ].filter(Boolean);
}

function judgeLines(graph: Graph, judge: Vertex | undefined): string[] {
  if (!judge?.loop) return [t('judge')];
  if (graph.pattern.maxIterations === undefined) return [t('judge · no limit')];
  return [
    t('judge · max {runs}', { runs: quantity.runs(guardOf(graph, judge).limit) }),
    ...(stopRulesOf(graph, judge) ? [t('x-stop in generated code')] : []),
  ];
}

/** The dashed arrow that a stopped run takes. */
function stopArrow(graph: Graph, judge: Vertex, marker: Marker): Arrow {
  const { limit, repeats, seconds, exit } = guardOf(graph, judge);
  const key = arrowKey({ from: judge, to: graph.finalize }, true);
  const known = exit?.link.to.kind === 'nowhere' ? undefined : exit;
  return {
    key,
    kind: 'forced',
    from: boxKey(judge),
    to: boxKey(known?.link.to ?? graph.finalize),
    labels: [
      known
        ? t('{answer} on run {limit}', { answer: visible(known.answer), limit })
        : t('forced on run {limit}', { limit }),
      ...(repeats === undefined ? [] : [t('or {repeats} alike in a row', { repeats })]),
      ...(seconds === undefined ? [] : [t('or after {seconds} s', { seconds })]),
    ],
    mark: marker(key, [stopRulesOf(graph, judge) ? [...pathOf(judge), STOP_KEY] : ['defaults', 'max_iterations']]),
  };
}

function region(graph: Graph, { judges }: Loop, key: string): Region {
  const bounded = judges.length > 0 && graph.pattern.maxIterations !== undefined;
  const limit = judges.reduce((most, judge) => Math.max(most, guardOf(graph, judge).limit), 0);
  return { key, bounded, caption: bounded ? t('loop · max {limit}', { limit }) : t('UNBOUNDED LOOP') };
}

export function describePicture(graph: Graph, summary: string, marker: Marker): Picture {
  const { pattern, vertices, finalize, entry } = graph;
  const loopKeys = new Map(graph.loops.map((loop, i) => [loop, `loop${i}`]));
  const nodeBox = (index: number, vertex?: Vertex): Box => {
    const node = pattern.nodes[index];
    const role = node.kind === 'judge' ? judgeLines(graph, vertex) : [];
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
      title: t('{group} · in parallel', { group: visible(vertex.id) }),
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
    const targets: [box: string, link: Link][] = [];
    for (const link of vertex.out) {
      // A name that is no node gets a box of its own, so that the slip can be seen.
      const to = link.to.kind === 'nowhere' ? `missing${link.edge ?? boxKey(vertex)}` : boxKey(link.to);
      const written = link.edge === undefined ? pattern.groups[vertex.group ?? 0].join : pattern.edges[link.edge].to;
      if (link.to.kind === 'nowhere')
        boxes.push({ key: to, kind: 'missing', title: visible(written ?? '?'), details: [t('no such node')] });
      targets.push([to, link]);
    }
    for (const [to, links] of byKey(targets)) {
      const key = links[0].to.kind === 'nowhere' ? `to-${to}` : arrowKey(links[0]);
      const labels = [...new Set(links.map(({ condition }) => visible(conditionLabel(condition))))].filter(Boolean);
      const paths = links.map(({ edge }) => (edge === undefined ? [...pathOf(vertex), 'join'] : ['edges', edge]));
      const shown =
        labels.length > 4 ? [listed([...labels.slice(0, 2), t('{count} more', { count: labels.length - 2 })])] : labels;
      arrows.push({
        key,
        kind: staysInLoop(links[0]) ? 'loop' : 'plain',
        from: boxKey(vertex),
        to,
        labels: shown,
        mark: marker(key, paths),
      });
    }
    if (vertex.kind === 'judge' && vertex.loop && pattern.maxIterations !== undefined)
      arrows.push(stopArrow(graph, vertex, marker));
  }
  const start: Box[] = entry ? [{ key: 'start', kind: 'start', title: t('start'), details: [] }] : [];
  return {
    title: visible(pattern.id),
    summary,
    boxes: [...start, ...boxes],
    arrows,
    loops: [...loopKeys].map(([loop, key]) => region(graph, loop, key)),
  };
}
