import { buildGraph } from '../graph/build';
import type { Graph } from '../graph/graph';
import { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern } from '../model/pattern';
import { readPattern } from '../model/read';
import { withSlipsExplained } from '../repairs/slips/explain';
import { RULES } from '../rules/all-rules';
import { inputTooLarge } from '../rules/checks/input-too-large';
import { yamlSyntax } from '../rules/checks/yaml-syntax';
import { entrySpan, spanOf } from '../rules/place';
import type { Finding, Fix, Problem, Rule, RuleContext } from '../rules/rule';
import { type Limits, URGENCY } from '../rules/rule';
import type { YamlDocument } from '../syntax/document';
import { atSource } from '../syntax/patch/change';
import { binarySearch, type Span } from '../syntax/spans';
import { visible } from '../wording/names';
import { DEFAULT_SETTINGS } from './settings';

/** A rule that threw. Its findings are unknown, so the pattern cannot be called valid. */
export interface RuleFailure {
  readonly code: string;
  readonly error: unknown;
}

interface Options {
  readonly limits?: Limits;
  readonly followsBom?: boolean;
  readonly rules?: readonly Rule[];
  /** An earlier version of the file, which is used only as a cache. */
  readonly previous?: Analysis;
}

interface Checked {
  readonly findings: readonly Finding[];
  readonly failures: RuleFailure[];
  readonly worstCase: WorstCase | undefined;
}

/** All that is known about one version of a file, for editor, command line and compiler alike. Each stage runs when first needed. */
export class Analysis {
  private readonly limits: Limits;
  private readonly followsBom: boolean;
  private readonly rules: readonly Rule[];
  private earlierPattern: Pattern | undefined;
  private earlierGraph: Graph | undefined;
  private readPattern: Pattern | undefined;
  private builtGraph: Graph | undefined;
  private checked: Checked | undefined;
  /** The code of an error in the last version that was checked. */
  private readonly earlierError: string | undefined;
  private steps: Iterator<void, void> | undefined;
  private explained: readonly Finding[] | undefined;

  constructor(
    readonly document: YamlDocument,
    { limits = DEFAULT_SETTINGS, followsBom = false, rules = RULES, previous }: Options = {},
  ) {
    this.limits = limits;
    this.followsBom = followsBom;
    this.rules = rules;
    this.earlierError = previous?.checked
      ? previous.checked.findings.find(({ severity }) => severity === 'error')?.code
      : previous?.earlierError;
    this.earlierPattern = previous?.readPattern ?? previous?.earlierPattern;
    this.earlierGraph = previous?.builtGraph ?? previous?.earlierGraph;
  }

  /** The analysis of a later version of the same file. */
  next(document: YamlDocument): this {
    const { limits, followsBom, rules } = this;
    return new Analysis(document, { limits, followsBom, rules, previous: this }) as this;
  }

  get pattern(): Pattern {
    this.readPattern ??= readPattern(this.document, this.earlierPattern);
    this.earlierPattern = undefined;
    return this.readPattern;
  }

  get graph(): Graph {
    this.builtGraph ??= buildGraph(this.pattern, this.earlierGraph);
    this.earlierGraph = undefined;
    return this.builtGraph;
  }

  /** In text order, at the levels that the language gives them. */
  get findings(): readonly Finding[] {
    this.explained ??= this.withSlips().toSorted(
      (a, b) => a.span.start - b.span.start || URGENCY[a.severity] - URGENCY[b.severity],
    );
    return this.explained;
  }

  /** As the rules report them, before a slip's finding takes the place of those that it causes. */
  get ruleFindings(): readonly Finding[] {
    return this.check().findings;
  }

  get errors(): readonly Finding[] {
    return this.findings.filter(({ severity }) => severity === 'error');
  }

  get failures(): readonly RuleFailure[] {
    return this.check().failures;
  }

  /** Present exactly if the pattern is known to have no errors. */
  get worstCase(): WorstCase | undefined {
    return !this.checked && this.keepsAnError() ? undefined : this.check().worstCase;
  }

  /** Does one small part of the work for `findings`, so that a server can answer requests between. False once all is done. */
  advance(): boolean {
    if (this.explained) return false;
    if (this.checked) void this.findings;
    else this.step();
    return true;
  }

  private step(): void {
    const steps = this.steps ?? this.checkInSteps();
    // A generator that has thrown is finished, so it is kept only after a step that went well.
    this.steps = undefined;
    if (!steps.next().done) this.steps = steps;
  }

  private get context(): RuleContext {
    const { document, pattern, graph, limits, followsBom } = this;
    return { document, pattern, graph, limits, followsBom };
  }

  /** A fault in the search must not cost the findings that the rules have. */
  private withSlips(): readonly Finding[] {
    try {
      return withSlipsExplained(this);
    } catch (error) {
      this.check().failures.push({ code: yamlSyntax.code, error });
      return this.ruleFindings;
    }
  }

  private check(): Checked {
    while (!this.checked) this.step();
    return this.checked;
  }

  /** An error is most often still there after an edit, and one is enough to know that there is no worst case. */
  private keepsAnError(): boolean {
    const { context, earlierError } = this;
    const rule = this.rules.find(({ code }) => code === earlierError);
    try {
      const [problem] = rule && !rule.needsWorstCase ? rule.check(context) : [];
      return problem !== undefined;
    } catch {
      // The whole check meets the same exception, and reports it.
      return false;
    }
  }

  private *checkInSteps(): Generator<void, void> {
    void this.pattern;
    yield;
    const { context } = this;
    const failures: RuleFailure[] = [];
    const found: Finding[][] = [];
    function* run(rules: readonly Rule[], given: RuleContext): Generator<void, void> {
      for (const rule of rules) {
        yield;
        try {
          found.push(findingsOf(rule, given));
        } catch (error) {
          failures.push({ code: rule.code, error });
        }
      }
    }
    const rules = this.document.passedLimit ? [inputTooLarge] : this.rules;
    yield* run(
      rules.filter((rule) => !rule.needsWorstCase),
      context,
    );
    const worstCase = failures.length === 0 ? WorstCase.unlessErrors(context.graph, found.flat()) : undefined;
    yield* run(
      rules.filter((rule) => rule.needsWorstCase),
      { ...context, worstCase },
    );
    this.checked = { findings: found.flat(), failures, worstCase: failures.length === 0 ? worstCase : undefined };
  }
}

function isDamaged({ damaged }: YamlDocument, { start }: Span): boolean {
  const span = damaged[binarySearch(damaged.length, (i) => damaged[i].start, start)];
  return span !== undefined && start < span.end;
}

function findingsOf(rule: Rule, context: RuleContext): Finding[] {
  const { document } = context;
  // Text that several places share through an anchor has its fault once.
  const distinct = new Map<string, { problem: Problem; span: Span; sharers: Problem[] }>();
  for (const problem of rule.check(context)) {
    const span = spanOf(document, problem.at);
    if (rule !== yamlSyntax && isDamaged(document, span)) continue;
    const identity = `${span.start} ${span.end} ${problem.message}`;
    const same = distinct.get(identity);
    if (same) same.sharers.push(problem);
    else distinct.set(identity, { problem, span, sharers: [] });
  }
  return Array.from(distinct.values(), ({ problem, span, sharers }) => ({
    code: rule.code,
    severity: rule.severity,
    message: visible(problem.message),
    span,
    faded: rule.faded === true,
    mayFixAutomatically: rule.mayFixAutomatically,
    related: () =>
      (problem.related ?? []).map(({ at, message }) => ({ span: spanOf(document, at), message: visible(message) })),
    fixSpans: () => [span, ...(problem.alsoFixAt ? entrySpan(document, problem.alsoFixAt) : [])],
    fixes: () => (sharers.length === 0 ? fixesOf(problem) : sharedFixes(problem, sharers)),
  }));
}

function fixesOf(problem: Problem): Fix[] {
  return (problem.fixes?.() ?? []).flatMap((fix) => fix || []);
}

/** Each fix makes its changes for all the places that share the fault. */
function sharedFixes(problem: Problem, sharers: readonly Problem[]): Fix[] {
  const all = [problem, ...sharers].map(fixesOf);
  return all[0].map((fix, i) => {
    if (!('changes' in fix)) return fix;
    const changes = all.flatMap(({ [i]: other }) => (other?.id === fix.id && 'changes' in other ? other.changes : []));
    const distinct = new Map(changes.map((change) => [JSON.stringify(change), atSource(change)]));
    return { ...fix, changes: [...distinct.values()] };
  });
}
