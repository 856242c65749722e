import { child, type Value } from '../syntax/value';
import type { Validator } from './generated/validators';
import { schemaAt } from './schema';
import { checkShape, type ShapeIssue } from './shape';

/** A top-level list, checked and read item by item. */
export interface ReadList<T> {
  readonly written: readonly Value[];
  readonly settled: Value[];
  readonly items: readonly T[];
  readonly issues: readonly ShapeIssue[];
}

const EMPTY: ReadList<never> = { written: [], settled: [], items: [], issues: [] };

/** An unchanged chunk yields the very same value, so only the items between the unchanged ends are read again. */
export function readList<T>(
  root: Value,
  key: string,
  validate: Validator,
  read: (data: Value) => T,
  earlier: ReadList<T> = EMPTY,
): ReadList<T> {
  const written = child(root, key);
  if (!Array.isArray(written)) return EMPTY;
  const old = earlier.written;
  const shared = Math.min(written.length, old.length);
  let front = 0;
  while (front < shared && written[front] === old[front]) front++;
  let back = 0;
  while (front + back < shared && written[written.length - 1 - back] === old[old.length - 1 - back]) back++;
  if (front === written.length && front === old.length) return earlier;

  const schema = schemaAt([key, 0]);
  const oldEnd = old.length - back;
  const shapes = written.slice(front, written.length - back).map((value) => checkShape(value, schema, validate));
  const spliced = <E>(before: readonly E[], middle: readonly E[]): E[] =>
    before.slice(0, front).concat(middle, before.slice(oldEnd));
  const at = (index: number, issue: ShapeIssue, from: number): ShapeIssue => ({
    ...issue,
    path: [key, index, ...issue.path.slice(from)],
  });
  return {
    written,
    settled: spliced(
      earlier.settled,
      shapes.map(({ data }) => data),
    ),
    items: spliced(
      earlier.items,
      shapes.map(({ data }) => read(data)),
    ),
    issues: [
      ...earlier.issues.filter(({ path }) => Number(path[1]) < front),
      ...shapes.flatMap(({ issues }, i) => issues.map((issue) => at(front + i, issue, 0))),
      ...earlier.issues
        .filter(({ path }) => Number(path[1]) >= oldEnd)
        .map((issue) => at(Number(issue.path[1]) + written.length - old.length, issue, 2)),
    ],
  };
}
