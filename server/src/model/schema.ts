import patternSchema from '../../../schemas/pattern.schema.json';
import type { Path, Primitive, Step } from '../syntax/value';

/** The part of JSON Schema that `pattern.schema.json` uses to describe a place. */
export interface Schema {
  readonly description: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly Primitive[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly default?: Primitive;
  readonly examples?: readonly Primitive[];
}

/** The published schema lets any value pass under our `x-` keys. Here they have the shape that we act on. */
export const PATTERN_SCHEMA: Schema = JSON.parse(
  JSON.stringify(patternSchema),
  (_, value) => value?.anyOf?.[0] ?? value,
);

export function schemaUnder(schema: Schema | undefined, step: Step): Schema | undefined {
  if (typeof step === 'number') return schema?.items;
  return schema?.properties && Object.hasOwn(schema.properties, step)
    ? schema.properties[step]
    : schema?.additionalProperties;
}

export function schemaAt(path: Path): Schema | undefined {
  return path.reduce<Schema | undefined>(schemaUnder, PATTERN_SCHEMA);
}

/** Whether a top-level key is not part of the language. */
export function isExtraKey(key: string): boolean {
  return schemaAt([key]) === undefined;
}

export function allows(schema: Schema | undefined, type: string): boolean {
  if (schema?.enum) return schema.enum.some((value) => typeof value === type);
  return typeof schema?.type === 'string' ? schema.type === type : (schema?.type?.includes(type) ?? false);
}

export function allowsNumbers(schema: Schema | undefined): boolean {
  return allows(schema, 'integer') || allows(schema, 'number');
}

export const KNOWN_TOOLS = (schemaAt(['nodes', 0, 'runner', 'force_tool'])?.examples ?? []).map(String);

function listKeys(schema: Schema): string[] {
  return Object.entries((schema.items ?? schema).properties ?? {}).flatMap(([key, inner]) =>
    allows(inner.items, 'string') ? [key] : listKeys(inner),
  );
}

const LIST_KEYS = new Set<string | undefined>(listKeys(PATTERN_SCHEMA));

/** Whether a key's value is a list of names. */
export function takesList(key: string | undefined): boolean {
  return LIST_KEYS.has(key);
}

function collectParents(
  schema: Schema,
  parent: string | undefined,
  parents: Map<string, string[]>,
): Map<string, string[]> {
  for (const [key, inner] of Object.entries((schema.items ?? schema.additionalProperties ?? schema).properties ?? {})) {
    parents.set(key, [...(parents.get(key) ?? []), ...(parent && !schema.additionalProperties ? [parent] : [])]);
    collectParents(inner, key, parents);
  }
  return parents;
}

/** Every key of the language, and the keys that it can stand under. */
export const PARENT_KEYS: ReadonlyMap<string, readonly string[]> = collectParents(PATTERN_SCHEMA, undefined, new Map());

/** Whether a key's value is free text, in which any sign may be meant. */
export function takesProse(key: string | undefined): boolean {
  return (
    key !== undefined && (['description', 'system_append', 'prompt', 'name'].includes(key) || key.startsWith('x-'))
  );
}
