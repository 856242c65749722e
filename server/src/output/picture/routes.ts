// Improves on the lines that dagre gives.
import { cross, type Point, passesThrough, type Rect, type Segment } from './geometry';
import { POINT } from './measure';
import type { Box, Picture } from './picture';

export interface Route {
  readonly points: readonly Point[];
  readonly label: Rect;
}

const SLIDE = 12;
const CLEARANCE = 16;

export function segmentsOf({ points }: Route): Segment[] {
  return points.slice(1).map((point, i) => [points[i], point]);
}

/** Where a line from the middle of a box to a point leaves its outline. dagre knows only rectangles. */
function onOutline(kind: Box['kind'] | undefined, { x, y, width, height }: Rect, towards: Point): Point {
  const [dx, dy] = [towards.x - x, towards.y - y];
  const corner = kind === 'judge' ? POINT : kind === 'finalize' ? height / 5 : 0;
  const share = Math.min(
    1,
    height / 2 / Math.abs(dy),
    width / 2 / (Math.abs(dx) + (corner * Math.abs(dy)) / (height / 2)),
  );
  return { x: x + dx * share, y: y + dy * share };
}

/** Ends each line on its boxes' outlines, and draws in a single bend that swings wide, as far as there is room. */
export function tidied(
  { boxes, arrows }: Picture,
  rects: ReadonlyMap<string, Rect>,
  given: ReadonlyMap<string, Route>,
): Map<string, Route> {
  const kinds = new Map(boxes.map(({ key, kind }) => [key, kind]));
  const routes = new Map(given);
  for (const { key, from, to } of arrows) {
    const [route, source, target] = [routes.get(key), rects.get(from), rects.get(to)];
    if (!route || !source || !target || from === to) continue;
    const through = (bends: readonly Point[], label: Rect): Route => ({
      points: [
        onOutline(kinds.get(from), source, bends[0]),
        ...bends,
        onOutline(kinds.get(to), target, bends[bends.length - 1]),
      ],
      label,
    });
    let best = through(route.points.slice(1, -1), route.label);
    const others = [...routes].flatMap(([other, line]) => (other === key ? [] : [line]));
    const hasRoom = (moved: Route): boolean => {
      const space = {
        ...moved.label,
        width: moved.label.width + CLEARANCE,
        height: moved.label.height + CLEARANCE / 2,
      };
      const own = segmentsOf(moved);
      return others.every(
        (other) =>
          !own.some((segment) => other.label.width > 0 && passesThrough(segment, other.label)) &&
          !segmentsOf(other).some(
            (segment) => passesThrough(segment, space) || own.some((mine) => cross(mine, segment)),
          ) &&
          (Math.abs(other.label.y - space.y) > CLEARANCE ||
            Math.abs(other.label.x - space.x) > (other.label.width + space.width) / 2),
      );
    };
    while (best.points.length === 3) {
      const { label } = best;
      const straight = (source.x + target.x) / 2;
      const isWide = Math.abs(label.x - straight) > Math.abs(source.x - target.x) / 2 + 2 * SLIDE;
      const slid = { ...label, x: label.x + Math.sign(straight - label.x) * SLIDE };
      if (!isWide || !hasRoom(through([slid], slid))) break;
      best = through([slid], slid);
    }
    routes.set(key, best);
  }
  return routes;
}
