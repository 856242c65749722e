// A report as the command line prints it and the panel shows it, so that the two say the same.
import { padded, page } from '../output/columns';

export interface Section {
  readonly heading: string;
  /** For a clue, its code. */
  readonly code?: string;
  /** The first row names the columns. */
  readonly table?: readonly (readonly string[])[];
  readonly lines: readonly string[];
}

/** The first and the last ones, with `gap` for those between. */
export function ends<T>(items: readonly T[], most: number, gap: T): T[] {
  const half = Math.floor(most / 2);
  return items.length <= most ? [...items] : [...items.slice(0, half), gap, ...items.slice(-half)];
}

/** Leaves out the columns that no row fills. Undefined without rows. */
export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): Section['table'] {
  const isFilled = header.map((_, column) => rows.some((row) => row[column] !== ''));
  return rows.length > 0 ? [header, ...rows].map((row) => row.filter((_, column) => isFilled[column])) : undefined;
}

export function sectionsText(sections: readonly Section[]): string {
  return page(
    sections.map(({ heading, code, table, lines }) => [
      code ? `${code}: ${heading}` : heading,
      ...[...(table ? padded(table) : []), ...lines].map((line) => `  ${line}`),
    ]),
  );
}
