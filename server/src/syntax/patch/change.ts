import { child, isMap, type Path, type Step, setKey, type Value, type ValueMap } from '../value';

interface ChangeBase {
  readonly path: Path;
  /** Edit the text that the path leads to even where other places share it, because they share its fault. */
  readonly atSource?: boolean;
}

/** A change to the data. Fixes are made of these, and only this folder turns them into text. */
export type Change = ChangeBase &
  (
    | {
        /** Missing parents are created. */
        readonly op: 'set';
        readonly value: Value;
        /** For a new top-level key: the key that it should precede. */
        readonly before?: string;
      }
    /** Without `at`, the values go at the end of the list. */
    | { readonly op: 'append'; readonly values: readonly Value[]; readonly at?: number }
    | { readonly op: 'remove'; readonly members: readonly Step[]; readonly withComment?: boolean }
    | { readonly op: 'rename'; readonly key: string; readonly to: string }
    | { readonly op: 'move-first'; readonly index: number }
  );

export const set = (path: Path, value: Value, before?: string): Change => ({ op: 'set', path, value, before });
export const append = (path: Path, ...values: Value[]): Change => ({ op: 'append', path, values });
export const insert = (path: Path, at: number, ...values: Value[]): Change => ({ op: 'append', path, values, at });
export const removeAll = (path: Path, members: readonly Step[]): Change => ({ op: 'remove', path, members });
export const remove = (path: Path): Change => removeAll(path.slice(0, -1), path.slice(-1));
export const renameKey = (path: Path, to: string): Change => ({
  op: 'rename',
  path: path.slice(0, -1),
  key: String(path.at(-1)),
  to,
});
export const moveFirst = (path: Path, index: number): Change => ({ op: 'move-first', path, index });
export const atSource = (change: Change): Change => ({ ...change, atSource: true });

/** The data after the changes. Each list or map on a changed path is copied once, and the rest is shared. */
export function changed(root: Value | undefined, changes: readonly Change[]): Value {
  const copies = new Set<Value | undefined>();
  const apply = (old: Value | undefined, change: Change, depth: number): Value => {
    if (depth === change.path.length) return outcome(old, change);
    const step = change.path[depth];
    const inner = apply(child(old, step), change, depth + 1);
    if (Array.isArray(old) && typeof step === 'number') {
      const list = copies.has(old) ? old : [...old];
      list[step] = inner;
      copies.add(list);
      return list;
    }
    const map: ValueMap = !isMap(old) ? {} : copies.has(old) ? old : { ...old };
    setKey(map, String(step), inner);
    copies.add(map);
    return map;
  };
  return changes.reduce<Value>((data, change) => apply(data, change, 0), root ?? null);
}

/** The places whose values a change replaces, adds, removes or shifts. */
export function targetsOf(change: Change): Path[] {
  const { path } = change;
  if (change.op === 'rename') return [change.key, change.to].map((key) => [...path, key]);
  if (change.op === 'remove' && typeof change.members[0] === 'string')
    return change.members.map((key) => [...path, key]);
  return [path];
}

function outcome(old: Value | undefined, change: Change): Value {
  const items = Array.isArray(old) ? old : [];
  const entries = isMap(old) ? Object.entries(old) : [];
  switch (change.op) {
    case 'set':
      return change.value;
    case 'append':
      return items.slice(0, change.at).concat(change.values, items.slice(change.at ?? items.length));
    case 'remove': {
      const gone = new Set(change.members);
      return isMap(old)
        ? Object.fromEntries(entries.filter(([key]) => !gone.has(key)))
        : items.filter((_, i) => !gone.has(i));
    }
    case 'rename':
      return Object.fromEntries(entries.map(([key, value]) => [key === change.key ? change.to : key, value]));
    case 'move-first':
      return [items[change.index], ...items.filter((_, i) => i !== change.index)];
  }
}
