import type { Analysis } from '../analysis/analysis';
import { InputError } from '../api/errors';
import type { Target } from '../api/options';
import type { Comparison } from '../api/results';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { EXPLANATIONS, type ExplanationFormat, RUN_REPORTS, type RunFormat, TARGETS } from '../output/formats';
import { checkRuntime } from './runtime';

/** The answers that need a pattern without errors. The code of each is loaded when it is first asked for. */
export class SoundPattern {
  constructor(readonly worstCase: WorstCase) {}

  compile(target: Target, runtime?: string): Promise<string> {
    checkRuntime(target, runtime);
    return TARGETS[target].write(this.worstCase, runtime);
  }

  explain(format: ExplanationFormat): Promise<string> {
    return EXPLANATIONS[format](this.worstCase);
  }

  async simulate(answers: readonly string[] | 'worst', format: RunFormat): Promise<string> {
    const run = (await import('../output/run-report')).play(this.worstCase, answers);
    if ('refusal' in run) throw new InputError(run.refusal);
    return RUN_REPORTS[format](this.worstCase.graph, run);
  }

  /** The old version may be empty or have errors, as in a change that adds a pattern or mends one. */
  async changesSince({ graph, worstCase }: Analysis): Promise<Comparison> {
    return (await import('../output/diff/compare')).compare(graph, worstCase, this.worstCase);
  }
}
