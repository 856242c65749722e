import type { Graph } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern } from '../model/pattern';
import type { YamlDocument } from '../syntax/document';
import type { Change } from '../syntax/patch/change';
import type { Edit, Span } from '../syntax/text';
import type { Path } from '../syntax/value';
import type { Place } from './place';
import type { Limits } from './settings';

export type Severity = 'error' | 'warning' | 'info';

/** Sorts the most severe first. */
export const URGENCY: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export interface RuleContext {
  readonly document: YamlDocument;
  readonly pattern: Pattern;
  readonly graph: Graph;
  readonly limits: Limits;
  /** The file had a BOM that is not part of the text. */
  readonly followsBom: boolean;
  /** Given only to rules that ask for it, and only if the pattern has no errors. */
  readonly worstCase?: WorstCase;
}

export type Fix = {
  readonly title: string;
  readonly preferred?: boolean;
  /** Applied by fix-all and `--fix`. If it is given as edits, they must leave the data as it is. */
  readonly automatic?: boolean;
} & ({ readonly changes: readonly Change[] } | { readonly edits: () => Edit[] });

export interface Problem {
  readonly at: Place;
  /** Names the thing, the consequence and the remedy. */
  readonly message: string;
  readonly related?: readonly { readonly at: Place; readonly message: string }[];
  /** A second entry at which the editor offers the fixes. */
  readonly alsoFixAt?: Path;
  /** Called only when someone asks for them. */
  readonly fixes?: () => readonly (Fix | undefined | false)[];
}

export interface Manual {
  readonly what: string;
  readonly why: string;
  readonly fix: string;
  /** Lines that start with `-` are only in the bad example, lines with `+` only in the good one; the others start with a space. */
  readonly example: string;
  /** Those that the example needs. */
  readonly settings?: Partial<Limits>;
}

export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  /** The editor fades the marked text. */
  readonly faded?: boolean;
  /** Runs after the other rules, so what it finds never keeps a pattern from compiling. */
  readonly needsWorstCase?: boolean;
  /** A function, so that its text is in the language that is chosen after loading. */
  manual(): Manual;
  check(context: RuleContext): Iterable<Problem>;
}

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly span: Span;
  readonly faded: boolean;
  related(): { span: Span; message: string }[];
  /** Where the editor offers the fixes. */
  fixSpans(): Span[];
  fixes(): Fix[];
}
