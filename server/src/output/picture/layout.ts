import { graphlib, layout } from '@dagrejs/dagre';
import { cross, passesThrough, type Rect, type Segment, type Size } from './geometry';
import { levelsSpanned } from './levels';
import { boxSize, SMALL, textSize, wrapped } from './measure';
import type { Arrow, Box, Picture } from './picture';
import { type Route, segmentsOf, tidied } from './routes';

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
    ({ key }): Box => ({
      key: `${key}-end`,
      kind: 'finalize',
      title: 'finalize',
      details: [],
      stub: true,
    }),
  );
  const arrows = picture.arrows.map((arrow) =>
    arrow.kind === 'forced' ? { ...arrow, to: `${arrow.key}-end` } : arrow,
  );
  return { ...picture, boxes: [...picture.boxes, ...stubs], arrows };
}

const CAPTION_INSET = 5;
const CAPTION_STEP = 8;
/** Pictures up to this many arrows are laid out in several ways, and the tidiest is kept. */
const MOST_ARROWS_RETRIED = 60;

interface Variant {
  readonly reversed: boolean;
  readonly align?: 'UL' | 'UR';
}

const VARIANTS: readonly Variant[] = [false, true].flatMap((reversed) => [
  { reversed },
  { reversed, align: 'UL' },
  { reversed, align: 'UR' },
]);

function layOutOnce(picture: Picture, spans: ReadonlyMap<Arrow, number>, { reversed, align }: Variant): Layout {
  const { boxes, arrows, loops } = picture;
  const graph = new graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({ rankdir: 'TB', align, nodesep: 24, edgesep: 16, ranksep: 32, marginx: 16, marginy: 8 });
  for (const { key } of loops) graph.setNode(key, {});
  for (const box of boxes) {
    graph.setNode(box.key, { ...boxSize(box) });
    if (box.loop) graph.setParent(box.key, box.loop);
  }
  // An arrow that leads back up is laid out downwards and turned round afterwards.
  const leadsUp = (arrow: Arrow): boolean => (spans.get(arrow) ?? 1) < 0;
  const endsOf = (arrow: Arrow): [string, string] => (leadsUp(arrow) ? [arrow.to, arrow.from] : [arrow.from, arrow.to]);
  for (const arrow of reversed ? arrows.toReversed() : arrows) {
    const { width, height } = textSize(labelLines(arrow), SMALL);
    const size = {
      width: width + (width > 0 ? 10 : 0) + (arrow.mark ? MARK_WIDTH : 0),
      height: Math.max(height, arrow.mark ? MARK_WIDTH : 0),
    };
    const weight = arrow.kind === 'forced' || leadsUp(arrow) ? 1 : 3;
    graph.setEdge(
      ...endsOf(arrow),
      { ...size, labelpos: 'c', weight, minlen: Math.max(1, spans.get(arrow) ?? 1) },
      arrow.key,
    );
  }
  layout(graph);

  const routes = arrows.map((arrow): [string, Route] => {
    const { points, x, y, width, height } = graph.edge(...endsOf(arrow), arrow.key);
    const middle = points[points.length >> 1];

    return [
      arrow.key,
      {
        points: leadsUp(arrow) ? points.toReversed() : points,
        label: { x: x ?? middle.x, y: y ?? middle.y, width, height },
      },
    ];
  });
  const { width = 0, height = 0 } = graph.graph();
  const rects = new Map<string, Rect>(graph.nodes().map((key) => [key, graph.node(key)]));
  return { width, height, rects, routes: tidied(picture, rects, new Map(routes)) };
}

/** Lines that cross each other or a label cost most, then sideways travel and width. */
function untidiness(candidate: Layout): number {
  const routes = [...candidate.routes.values()];
  const struckLabels = routes.filter(
    (route) =>
      route.label.width > 0 &&
      routes.some(
        (other) => other !== route && segmentsOf(other).some((segment) => passesThrough(segment, route.label)),
      ),
  );
  const segments = routes.flatMap(segmentsOf);
  const crossings = segments.reduce(
    (sum, segment, i) => sum + segments.slice(0, i).filter((other) => cross(segment, other)).length,
    0,
  );
  return (
    400 * (crossings + struckLabels.length) +
    segments.reduce((sum, [a, b]) => sum + Math.abs(a.x - b.x), 0) +
    candidate.width
  );
}

/** The first spot along the top of a loop's area, or else along its bottom, that no arrow passes. */
function captionSpot(area: Rect, size: Size, segments: readonly Segment[]): Rect {
  const room = Math.max(0, area.width - size.width - 4 * CAPTION_INSET);
  const spots = [-1, 1].flatMap((side) =>
    Array.from({ length: Math.floor(room / CAPTION_STEP) + 1 }, (_, i) => ({
      ...size,
      x: area.x - room / 2 + i * CAPTION_STEP,
      y: area.y + (side * area.height) / 2,
    })),
  );
  return spots.find((spot) => !segments.some((segment) => passesThrough(segment, spot))) ?? spots[0];
}

export function layOut(picture: Picture): Layout {
  const spans = levelsSpanned(picture);
  const candidates = (picture.arrows.length > MOST_ARROWS_RETRIED ? VARIANTS.slice(0, 1) : VARIANTS).map((variant) =>
    layOutOnce(picture, spans, variant),
  );
  const costs = candidates.length > 1 ? candidates.map(untidiness) : [0];
  const best = candidates[costs.indexOf(Math.min(...costs))];
  const rects = new Map(best.rects);
  const segments = [...best.routes.values()].flatMap(segmentsOf);
  for (const { key, caption } of picture.loops) {
    const area = rects.get(key);
    const { width, height } = textSize([caption], SMALL);
    if (area)
      rects.set(captionKey(key), captionSpot(area, { width: width + 2 * CAPTION_INSET, height: height + 2 }, segments));
  }
  return { ...best, rects };
}
