import { graphlib, layout } from '@dagrejs/dagre';
import { boxSize, type Size, SMALL, textSize, wrapped } from './measure';
import type { Arrow, Box, Picture } from './picture';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** By its centre. */
export interface Rect extends Point, Size {}

export interface Route {
  readonly points: readonly Point[];
  readonly label: Rect;
}

export interface Layout extends Size {
  /** Boxes and loops by key, and each loop's caption by `captionKey`. */
  readonly rects: ReadonlyMap<string, Rect>;
  readonly routes: ReadonlyMap<string, Route>;
}

const MOST_FORCED_LINES = 3;
export const MARK_WIDTH = 20;

export const captionKey = (loop: string): string => `${loop}-caption`;

export function labelLines({ labels }: Arrow): string[] {
  return labels.flatMap(wrapped);
}

/** Many dashed lines down to the end would hide the graph, so each then ends at a small finalize of its own. */
export function withShortForcedExits(picture: Picture): Picture {
  const forced = picture.arrows.filter(({ kind }) => kind === 'forced');
  if (forced.length <= MOST_FORCED_LINES) return picture;
  const stubs = forced.map(
    ({ key }): Box => ({ key: `${key}-end`, kind: 'finalize', title: 'finalize', details: [], stub: true }),
  );
  const arrows = picture.arrows.map((arrow) =>
    arrow.kind === 'forced' ? { ...arrow, to: `${arrow.key}-end` } : arrow,
  );
  return { ...picture, boxes: [...picture.boxes, ...stubs], arrows };
}

export function layOut({ boxes, arrows, loops }: Picture): Layout {
  const graph = new graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({ rankdir: 'TB', nodesep: 28, edgesep: 18, ranksep: 40, marginx: 16, marginy: 8 });
  for (const box of boxes) graph.setNode(box.key, { ...boxSize(box) });
  for (const { key, lines } of loops) {
    graph.setNode(key, {});
    graph.setNode(captionKey(key), { ...textSize(lines, SMALL) });
    graph.setParent(captionKey(key), key);
  }
  for (const { key, loop } of boxes) {
    if (loop) graph.setParent(key, loop);
  }
  for (const arrow of arrows) {
    const { width, height } = textSize(labelLines(arrow), SMALL);
    const size = {
      width: width + (width > 0 ? 10 : 0) + (arrow.mark ? MARK_WIDTH : 0),
      height: Math.max(height, arrow.mark ? MARK_WIDTH : 0),
    };
    graph.setEdge(arrow.from, arrow.to, { ...size, labelpos: 'c', weight: arrow.kind === 'forced' ? 1 : 2 }, arrow.key);
  }
  layout(graph);

  const routes = arrows.map(({ from, to, key }): [string, Route] => {
    const { points, x, y, width, height } = graph.edge(from, to, key);
    const middle = points[points.length >> 1];
    return [key, { points, label: { x: x ?? middle.x, y: y ?? middle.y, width, height } }];
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, rects: new Map(graph.nodes().map((key) => [key, graph.node(key)])), routes: new Map(routes) };
}
