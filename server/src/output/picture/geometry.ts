export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** By its centre. */
export interface Rect extends Point, Size {}

export type Segment = readonly [Point, Point];

export function cross([a, b]: Segment, [c, d]: Segment): boolean {
  const side = (from: Point, to: Point, { x, y }: Point): number =>
    (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

export function passesThrough(segment: Segment, { x, y, width, height }: Rect): boolean {
  const corner = (right: number, down: number): Point => ({
    x: x + right * (width / 2 + 4),
    y: y + down * (height / 2),
  });
  const holds = (point: Point): boolean =>
    Math.abs(point.x - x) <= width / 2 + 4 && Math.abs(point.y - y) <= height / 2;
  return (
    segment.some(holds) ||
    cross(segment, [corner(-1, -1), corner(1, 1)]) ||
    cross(segment, [corner(-1, 1), corner(1, -1)])
  );
}
