import type { Severity } from '../api/results';
import type { Graph } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern } from '../model/pattern';
import type { YamlDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import type { Change } from '../syntax/patch/change';
import type { Span } from '../syntax/spans';
import type { Path } from '../syntax/value';
import type { Place } from './place';

/** Sorts the most severe first. */
export const URGENCY: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** The settings that the rules compare a worst case with. */
export interface Limits {
  readonly recursionLimit: number;
  readonly maxModelCalls: number | null;
  readonly maxCost: number | null;
}

export interface RuleContext {
  readonly document: YamlDocument;
  readonly pattern: Pattern;
  readonly graph: Graph;
  readonly limits: Limits;
  /** The file began with a BOM that was removed in decoding, so one at the start of the text is a second. */
  readonly followsBom: boolean;
  /** Given only to rules with `needsWorstCase`, and only if the pattern has no errors. */
  readonly worstCase?: WorstCase;
}

/**
 * How sure a rule is of its fix. The trial has the last word. A fix without a standing is preferred only when alone.
 * `automatic`: it is surely meant, so fix-all applies it. `likely`: it is probably meant. `choice`: only the author knows.
 */
export type Standing = 'automatic' | 'likely' | 'choice';

/** `changes` are made to the data. `restyle` changes only how the data is written. `repair` mends text that is misread. */
export type Fix = { readonly id: string; readonly title: string; readonly standing?: Standing } & (
  | { readonly changes: readonly Change[] }
  | { readonly restyle: () => Edit[] }
  | { readonly repair: readonly Edit[] }
);

export interface Problem {
  readonly at: Place;
  /** Names the thing, the consequence and the remedy. */
  readonly message: string;
  readonly related?: readonly { readonly at: Place; readonly message: string }[];
  /** A second entry at which the editor offers the fixes. */
  readonly alsoFixAt?: Path;
  /** The proposed fixes. A function, so that they are worked out only on request. */
  readonly fixes?: () => readonly (Fix | undefined | false)[];
}

export interface Manual {
  readonly what: string;
  readonly why: string;
  readonly fix: string;
  /** Lines that start with `-` are only in the bad example, lines with `+` only in the good one; the others start with a space. */
  readonly example: string;
  /** The settings under which the bad example has the finding. */
  readonly settings?: Partial<Limits>;
}

export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  /** The editor fades the marked text. */
  readonly faded?: boolean;
  /** Some of its fixes are `automatic`. Proposing fixes can take a search of the graph, so fix-all asks no other rule. */
  readonly mayFixAutomatically?: boolean;
  /** The rule runs after the others, so what it finds never keeps a pattern from compiling. */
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
  readonly mayFixAutomatically?: boolean;
  related(): { span: Span; message: string }[];
  /** Where the editor offers the fixes. */
  fixSpans(): Span[];
  /** The fixes as the rule proposes them, before `offeredFixes` has tried them. */
  fixes(): Fix[];
  /** For a finding that names a slip: the rule's finding from which the search started. */
  readonly symptom?: Finding;
}
