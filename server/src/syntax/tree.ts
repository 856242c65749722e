import type { Span } from './spans';
import { Ambiguous, type Primitive } from './value';

/** What is kept of a chunk's syntax: values and offsets from the chunk's start, which survive edits elsewhere. */
export type Tree = ScalarTree | AliasTree | MapTree | ListTree;

export type ScalarStyle = 'plain' | 'single' | 'double' | 'block';

interface TreeBase extends Span {
  readonly anchor: string | undefined;
}

/** A value that is left out is a null of no width. */
export interface ScalarTree extends TreeBase {
  readonly kind: 'scalar';
  readonly style: ScalarStyle;
  readonly value: Primitive | Ambiguous;
  /** The text as written, where `value` has its letters composed. */
  readonly decomposed?: string;
  readonly tagged?: boolean;
}

export interface AliasTree extends TreeBase {
  readonly kind: 'alias';
  readonly name: string;
}

interface CollectionTree extends TreeBase {
  readonly flow: boolean;
  readonly values: readonly Tree[];
  /** Where children come from several chunks: the offset to add to each. */
  readonly shifts?: readonly number[];
}

export interface MapTree extends CollectionTree {
  readonly kind: 'map';
  readonly keys: readonly Tree[];
}

export interface ListTree extends CollectionTree {
  readonly kind: 'list';
}

export function keyName(key: Tree): string | undefined {
  if (key.kind !== 'scalar') return undefined;
  return key.value instanceof Ambiguous ? key.value.written : String(key.value ?? '');
}

export function isMergeKey(key: Tree): boolean {
  return key.kind === 'scalar' && key.style === 'plain' && key.value === '<<';
}
