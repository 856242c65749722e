/** Beyond this many keys, the rarer half gives way, so that free text cannot fill the memory. */
const MOST_KEYS = 20_000;

/** How often each key was met. */
export class Counter<K> {
  total = 0;
  private readonly counts = new Map<K, number>();

  /** Returns the key's new count. */
  add(key: K): number {
    if (this.counts.size >= MOST_KEYS && !this.counts.has(key))
      for (const [rare] of this.sorted((a, b) => a[1] - b[1]).slice(0, MOST_KEYS / 2)) this.counts.delete(rare);
    this.total++;
    this.counts.set(key, this.of(key) + 1);
    return this.of(key);
  }

  of(key: K): number {
    return this.counts.get(key) ?? 0;
  }

  keys(): K[] {
    return [...this.counts.keys()];
  }

  sorted(order: (a: [K, number], b: [K, number]) => number): [K, number][] {
    return [...this.counts].sort(order);
  }
}
