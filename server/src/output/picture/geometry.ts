export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are the centre of the rectangle. */
export interface Rect extends Point, Size {}

/** A horizontal or vertical piece of a line. */
export type Segment = readonly [Point, Point];

export function segmentsOf(points: readonly Point[]): Segment[] {
  return points.slice(1).map((point, i) => [points[i], point]);
}

export function boundsOf([a, b]: Segment): Rect {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** Whether two rectangles overlap, or come closer than `gap`. */
export function areNear(a: Rect, b: Rect, gap: number): boolean {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;
}

export function sharedArea(a: Rect, b: Rect): number {
  const shared = (at: keyof Point, size: keyof Size): number =>
    Math.max(0, Math.min(a[size], b[size], (a[size] + b[size]) / 2 - Math.abs(a[at] - b[at])));
  return shared('x', 'width') * shared('y', 'height');
}
