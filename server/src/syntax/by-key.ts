/** Groups values by key, keeping their order. Node 20 has no `Map.groupBy`. */
export function byKey<K, V>(entries: Iterable<readonly [K, V]>): Map<K, V[]> {
  const map = new Map<K, V[]>();
  for (const [key, value] of entries) if (!map.get(key)?.push(value)) map.set(key, [value]);
  return map;
}
