// Prints data as source text. All of an author's text goes through here, so no name can become code.
import { visible } from '../../wording/names';

/** A Map is a table that is looked up by an author's names. */
export type Data = string | number | boolean | null | readonly Data[] | Tuple | ReadonlyMap<string, Data> | Fields;
export type Fields = { readonly [field: string]: Data };

export class Tuple {
  constructor(readonly items: readonly Data[]) {}
}

export interface Syntax {
  readonly indent: string;
  readonly bracePadding: string;
  readonly tuple: '[]' | '()';
  constant(value: boolean | null): string;
  field(name: string): string;
  /** The text around a table's rows, and one row. */
  readonly table: readonly [open: string, close: string];
  row(key: string, value: string): string;
}

const LONGEST_INLINE = 90;

/** A string literal that is valid in every target language, with invisible characters escaped. */
export function text(value: string): string {
  return visible(JSON.stringify(value));
}

export function literal(data: Data, syntax: Syntax): string {
  const inner = (value: Data): string => literal(value, syntax);
  const around = ([open, close]: string | readonly string[], parts: readonly string[], padding = ''): string => {
    const line = parts.join(', ');
    if (line.length <= LONGEST_INLINE && !line.includes('\n')) return open + (line && padding + line + padding) + close;
    const lines = parts.map((part) => `${syntax.indent}${part.replaceAll('\n', `\n${syntax.indent}`)},\n`);
    return `${open}\n${lines.join('')}${close}`;
  };
  if (typeof data === 'string') return text(data);
  if (typeof data === 'number') return String(data);
  if (typeof data === 'boolean' || data === null) return syntax.constant(data);
  if (Array.isArray(data)) return around('[]', data.map(inner));
  if (data instanceof Tuple) return around(syntax.tuple, data.items.map(inner));
  if (data instanceof Map)
    return around(
      syntax.table,
      Array.from(data, ([key, value]) => syntax.row(text(key), inner(value))),
    );
  const fields = Object.entries(data).map(([name, value]) => `${syntax.field(name)}: ${inner(value)}`);
  return around('{}', fields, syntax.bracePadding);
}
