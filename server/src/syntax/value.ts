export type Primitive = string | number | boolean | null;

/** A plain scalar that YAML 1.1 and 1.2 read differently. The model settles it by what its place expects. */
export class Ambiguous {
  constructor(
    readonly written: string,
    /** Undefined for a date, which JSON cannot hold. */
    readonly in11: Primitive | undefined,
    readonly in12: Primitive,
  ) {}
}

export type Value = Primitive | Ambiguous | Value[] | ValueMap;
export interface ValueMap {
  [key: string]: Value;
}

export type Step = string | number;
/** Names a place by its keys and list positions, from the root. */
export type Path = readonly Step[];

export function isMap(value: Value | undefined): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Ambiguous);
}

export function child(value: Value | undefined, step: Step): Value | undefined {
  if (Array.isArray(value)) return typeof step === 'number' ? value[step] : undefined;
  return isMap(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce(child, root);
}

export function setKey(map: ValueMap, key: string, value: Value): void {
  // Assigning to `__proto__` would change the prototype instead of storing the author's key.
  if (key === '__proto__')
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  else map[key] = value;
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (Object.is(a, b)) return true;
  if (a instanceof Ambiguous) return b instanceof Ambiguous && a.written === b.written;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
  if (!isMap(a) || !isMap(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameValue(a[key], child(b, key)));
}
