import { child, isMap, type Path, type Step, setKey, type Value, type ValueMap, valueAt } from '../value';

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
    /** Makes a plain scalar the text that it is written as. */
    | { readonly op: 'quote' }
    | { readonly op: 'append'; readonly values: readonly Value[] }
    | { readonly op: 'remove'; readonly members: readonly Step[] }
    | { readonly op: 'rename'; readonly key: string; readonly to: string }
    | { readonly op: 'move-first'; readonly index: number }
  );

export const set = (path: Path, value: Value, before?: string): Change => ({ op: 'set', path, value, before });
export const quote = (path: Path): Change => ({ op: 'quote', path, atSource: true });
export const append = (path: Path, ...values: Value[]): Change => ({ op: 'append', path, values });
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

/** The data as it should be afterwards. */
export function changed(root: Value, change: Change): Value {
  return withValueAt(root, change.path, outcome(valueAt(root, change.path), change));
}

function outcome(old: Value | undefined, change: Change): Value {
  const items = Array.isArray(old) ? old : [];
  const entries = isMap(old) ? Object.entries(old) : [];
  switch (change.op) {
    case 'set':
      return change.value;
    case 'quote':
      return old ?? null;
    case 'append':
      return [...items, ...change.values];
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

function withValueAt(old: Value | undefined, path: Path, value: Value): Value {
  if (path.length === 0) return value;
  const [step] = path;
  const inner = withValueAt(child(old, step), path.slice(1), value);
  if (Array.isArray(old) && typeof step === 'number') return old.with(step, inner);
  const map: ValueMap = isMap(old) ? { ...old } : {};
  setKey(map, String(step), inner);
  return map;
}
