import patternSchema from '../../../schemas/pattern.schema.json';
import type { Path, Primitive, Step } from '../syntax/value';
import { figure } from './wording';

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

export const PATTERN_SCHEMA: Schema = patternSchema;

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
export function isOwnKey(key: string): boolean {
  return schemaAt([key]) === undefined;
}

export function allows(schema: Schema | undefined, type: string): boolean {
  if (schema?.enum) return schema.enum.some((value) => typeof value === type);
  return [schema?.type].flat().includes(type);
}

export function allowsNumbers(schema: Schema | undefined): boolean {
  return allows(schema, 'integer') || allows(schema, 'number');
}

/** What a place takes, in words that follow "must be". */
export function expectation(schema: Schema): string {
  if (schema.enum) return `one of ${schema.enum.join(', ')}`;
  if (allowsNumbers(schema)) {
    const noun = allows(schema, 'integer') ? 'a whole number' : 'a number';
    return schema.maximum === undefined
      ? `${noun}, ${schema.minimum} or more`
      : `${noun} from ${schema.minimum} to ${figure(schema.maximum)}`;
  }
  if (allows(schema, 'array')) return 'a list';
  if (allows(schema, 'object')) return 'a map of keys and values';
  return allows(schema, 'string') ? 'text' : 'true or false';
}

export const KNOWN_TOOLS = (schemaAt(['nodes', 0, 'runner', 'force_tool'])?.examples ?? []).map(String);
