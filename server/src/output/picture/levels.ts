import type { Arrow, Picture } from './picture';

/**
 * For each arrow, how many rows it must at least go down, or -1 if it leads back up. What follows a loop is put
 * below all of it, so that a run reads from top to bottom.
 */
export function levelsSpanned({ boxes, arrows }: Picture): Map<Arrow, number> {
  const spans = new Map<Arrow, number>();
  const arrowsFrom = (key: string): Arrow[] => arrows.filter(({ from }) => from === key);
  const open = new Set<string>();
  const finished = new Set<string>();
  const visit = (key: string): void => {
    if (finished.has(key)) return;
    open.add(key);
    for (const arrow of arrowsFrom(key)) {
      spans.set(arrow, open.has(arrow.to) ? -1 : 1);
      if (!open.has(arrow.to)) visit(arrow.to);
    }
    open.delete(key);
    finished.add(key);
  };
  for (const { key } of boxes) visit(key);

  // Each box comes after all that it leads down to.
  const rowsBelow = new Map<string, number>();
  for (const key of finished) {
    const down = arrowsFrom(key).filter((arrow) => arrow.kind === 'loop' && spans.get(arrow) === 1);
    rowsBelow.set(key, Math.max(0, ...down.map(({ to }) => 1 + (rowsBelow.get(to) ?? 0))));
  }
  const stubs = new Set(boxes.filter(({ stub }) => stub).map(({ key }) => key));
  for (const arrow of arrows) {
    if (arrow.kind !== 'loop' && spans.get(arrow) === 1 && !stubs.has(arrow.to))
      spans.set(arrow, 1 + (rowsBelow.get(arrow.from) ?? 0));
  }
  return spans;
}
