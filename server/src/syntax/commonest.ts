/** The value that occurs most often. A tie goes to `usual` if that is among the tied, and otherwise to the one seen first. */
export function commonest<T>(values: readonly T[], usual: T): T;
export function commonest<T>(values: readonly T[]): T | undefined;
export function commonest<T>(values: readonly T[], usual?: T): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  let [best, most] = [usual, 0];
  for (const [value, count] of counts)
    if (count > most || (count === most && value === usual)) [best, most] = [value, count];
  return best;
}
