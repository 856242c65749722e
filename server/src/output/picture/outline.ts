// The shapes of boxes. The layout knows only their rectangles.
import type { Point, Rect } from './geometry';
import { POINT } from './measure';
import type { Box } from './picture';

const CORNER_RADIUS = 6;
const STEP = 0.25;

export function cornerRadius({ kind }: Box, { height }: Rect): number {
  return kind === 'finalize' || kind === 'start' ? height / 2 : CORNER_RADIUS;
}

function contains(box: Box, place: Rect, { x, y }: Point): boolean {
  const [fromSide, fromTop] = [place.width / 2 - Math.abs(x - place.x), place.height / 2 - Math.abs(y - place.y)];
  if (box.kind === 'judge') return fromSide / POINT + fromTop / (place.height / 2) >= 1;
  const radius = cornerRadius(box, place);
  return Math.hypot(Math.max(0, radius - fromSide), Math.max(0, radius - fromTop)) <= radius;
}

/** Extends the line from `before` to `end`, which is on the box's rectangle, until it meets the box's shape. */
export function onOutline(box: Box, place: Rect, before: Point, end: Point): Point {
  const length = Math.hypot(end.x - before.x, end.y - before.y);
  for (let more = 0; more <= place.height / 2; more += STEP) {
    const share = more / length;
    const point = { x: end.x + (end.x - before.x) * share, y: end.y + (end.y - before.y) * share };
    if (contains(box, place, point)) return point;
  }
  return end;
}
