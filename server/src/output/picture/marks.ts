// Where the signs of findings go. They take no room in the layout, so that a finding moves nothing.
import { boundsOf, type Point, type Rect, type Size, segmentsOf, sharedArea } from './geometry';
import type { Layout, Route } from './layout';

const MARK: Size = { width: 20, height: 20 };

/** Gives each mark the first of its spots that hides nothing, or else the one that hides least. */
export class MarkPlacer {
  /** The labels, and the marks so far. */
  private readonly taken: Rect[];
  private readonly lines: readonly Rect[];

  constructor(private readonly layout: Layout) {
    this.taken = [...layout.routes.flatMap(({ label }) => label ?? []), ...layout.loops.map(({ caption }) => caption)];
    this.lines = layout.routes
      .flatMap(({ points }) => segmentsOf(points).map(boundsOf))
      .map((line) => ({ ...line, width: line.width + 1, height: line.height + 1 }));
  }

  /** Arrows meet the top and the bottom, so the mark keeps to a side. `inset` is how far the corners are cut. */
  onBox({ x, y, width, height }: Rect, inset: number): Point {
    const [across, down] = [width / 2 - inset / 4, height / 2 - inset];
    return this.choose([-down, down].flatMap((dy) => [across, -across].map((dx) => ({ x: x + dx, y: y + dy }))));
  }

  /** Beside the label and off the lines. Without a label, on or by its own line. */
  onArrow({ points, label }: Route): Point {
    const beside = label
      ? [
          ...[1, -1].map((side) => ({ x: label.x + (side * (label.width + MARK.width + 1)) / 2, y: label.y })),
          ...[-1, 1].map((side) => ({ x: label.x, y: label.y + (side * (label.height + MARK.height + 1)) / 2 })),
        ]
      : [];
    const middles = segmentsOf(points)
      .map(boundsOf)
      .sort((a, b) => b.width + b.height - a.width - a.height);
    const byTheLine = middles.flatMap(({ x, y }) => [1, -1].map((side) => ({ x: x + (side * MARK.width) / 2, y })));
    return this.choose([...beside, ...middles, ...byTheLine], [...this.layout.boxes, ...(label ? this.lines : [])]);
  }

  private choose(spots: readonly Point[], others: readonly Rect[] = []): Point {
    const { width, height } = this.layout;
    const frame = { x: width / 2, y: height / 2, width, height };
    const obstacles = [...this.taken, ...others];
    const rated = spots.map(({ x, y }) => {
      const mark = { x, y, ...MARK };
      const outside = MARK.width * MARK.height - sharedArea(mark, frame);
      return { mark, hidden: Math.round(obstacles.reduce((sum, other) => sum + sharedArea(mark, other), outside)) };
    });
    const { mark } = rated.reduce((best, next) => (next.hidden < best.hidden ? next : best));
    this.taken.push(mark);
    return mark;
  }
}
