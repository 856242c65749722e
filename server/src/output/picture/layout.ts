import type { ELK, ElkExtendedEdge, ElkNode, ElkShape, LayoutOptions } from 'elkjs/lib/elk-api';
import { areNear, boundsOf, type Point, type Rect, type Size, segmentsOf } from './geometry';
import type { Plan } from './plan';

export interface Route {
  /** The corners of an arrow's line, from its top end to its bottom end. */
  readonly points: readonly Point[];
  readonly label?: Rect;
}

/** Each list is in the order of the plan. */
export interface Layout extends Size {
  readonly boxes: readonly Rect[];
  readonly routes: readonly Route[];
  readonly loops: readonly { readonly area: Rect; readonly caption: Rect }[];
}

/** A layout can take seconds, so the caller chooses the thread that it runs on. */
export type Layouter = (plan: Plan) => Promise<Layout>;

const OPTIONS: LayoutOptions = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.edgeLabels.inline': 'true',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
  'elk.json.edgeCoords': 'ROOT',
  'elk.json.shapeCoords': 'ROOT',
  'elk.spacing.nodeNode': '24',
  'elk.spacing.edgeNode': '16',
  'elk.spacing.edgeEdge': '14',
  'elk.spacing.nodeSelfLoop': '24',
  'elk.layered.spacing.nodeNodeBetweenLayers': '18',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '12',
};

/** Network simplex makes a narrower picture, but on a large one it takes minutes or overflows the stack. */
const MOST_ARROWS_FOR_SIMPLEX = 45;
const LOOP_PADDING = 16;
const CAPTION_INSET = 10;
const CAPTION_GAP = 4;

/** `margins` widen each loop on its left. */
function elkGraph({ boxes, arrows, captions }: Plan, margins: readonly number[]): ElkNode {
  const boxesIn = (loop: number | undefined): ElkNode[] =>
    boxes.flatMap(({ width, height, ...box }, i) => (box.loop === loop ? [{ id: `box${i}`, width, height }] : []));
  const loops = captions.map((_, i): ElkNode => {
    const left = LOOP_PADDING + (margins[i] ?? 0);
    const padding = `[top=${LOOP_PADDING},left=${left},bottom=${LOOP_PADDING},right=${LOOP_PADDING}]`;
    return { id: `loop${i}`, children: boxesIn(i), layoutOptions: { 'elk.padding': padding } };
  });
  const edges = arrows.map(
    ({ top, bottom, label }, i): ElkExtendedEdge => ({
      id: `arrow${i}`,
      sources: [`box${top}`],
      targets: [`box${bottom}`],
      // ELK passes over a label without text.
      labels: label && [{ ...label, text: '-' }],
    }),
  );
  return { id: 'root', children: [...boxesIn(undefined), ...loops], edges };
}

function rectOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape = {}): Rect {
  return { x: x + width / 2, y: y + height / 2, width, height };
}

function routeOf({ sections = [], labels: [label] = [] }: ElkExtendedEdge): Route {
  return {
    points: sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
    label: label && rectOf(label),
  };
}

/** How far a caption would have to move left, to be clear of the arrows that pass it. */
function overhang(caption: Rect, lines: readonly Rect[]): number {
  const end = caption.x + caption.width / 2 + CAPTION_GAP;
  return Math.max(0, ...lines.filter((line) => areNear(line, caption, CAPTION_GAP)).map(({ x }) => Math.ceil(end - x)));
}

async function layOutOnce(plan: Plan, elk: Pick<ELK, 'layout'>, margins: readonly number[]): Promise<Layout> {
  const placement = plan.arrows.length <= MOST_ARROWS_FOR_SIMPLEX ? 'NETWORK_SIMPLEX' : 'BRANDES_KOEPF';
  const layoutOptions = { ...OPTIONS, 'elk.layered.nodePlacement.strategy': placement };
  const root: ElkNode = await elk.layout(elkGraph(plan, margins), { layoutOptions });
  const nodes = new Map(
    root.children?.flatMap((node) => [node, ...(node.children ?? [])]).map((node) => [node.id, node]),
  );
  return {
    width: root.width ?? 0,
    height: root.height ?? 0,
    boxes: plan.boxes.map((_, i) => rectOf(nodes.get(`box${i}`))),
    routes: root.edges?.map(routeOf) ?? [],
    loops: plan.captions.map((size, i) => {
      const area = rectOf(nodes.get(`loop${i}`));
      const x = area.x - area.width / 2 + CAPTION_INSET + size.width / 2;
      return { area, caption: { ...size, x, y: area.y - area.height / 2 } };
    }),
  };
}

/** A loop's caption is on its top border, where ELK keeps no room. If an arrow passes there, the loop is widened. */
export async function layOut(plan: Plan, elk: Pick<ELK, 'layout'>): Promise<Layout> {
  const first = await layOutOnce(plan, elk, []);
  const lines = first.routes.flatMap(({ points }) => segmentsOf(points).map(boundsOf));
  const margins = first.loops.map(({ caption }) => overhang(caption, lines));
  return margins.some(Boolean) ? layOutOnce(plan, elk, margins) : first;
}
