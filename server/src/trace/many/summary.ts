// Adds up many runs, one at a time, so that none has to stay in memory.
import type { Assessment, Outcome, RunClue, TraceSummary } from '../../api/results';
import { idsOf, staysInLoop } from '../../graph/graph';
import type { WorstCase } from '../../graph/worst-case/worst-case';
import { sentences } from '../../wording/sentences';
import { type Diagnosis, diagnose } from '../diagnosis';
import { type Recording, tokensOf } from '../recording';
import { isNodeOf, type Replay, recordedLimit, replay, vertexOfTask } from '../replay';
import { sum } from '../tokens';
import { Counter } from './counter';

const MOST_LISTED = 20;
const MOST_REASONS = 5;
/** `limits` goes no further than this, unless a run does. */
const MOST_LIMITS = 1000;

type Ending = Outcome | 'handed_over';

interface NodeTotals {
  runs: number;
  most: number;
  tokens?: number;
  seconds?: number;
}

export class Summary {
  private readonly outcomes = new Counter<Ending | 'off_pattern'>();
  private readonly assessments = new Counter<Assessment>();
  private readonly lengths = new Counter<number>();
  /** For the finished runs, the lowest `max_iterations` under which each goes as it did. */
  private readonly needs = new Counter<number>();
  private readonly nodes = new Map<string, NodeTotals>();
  private readonly judges = new Map<string, { passes: Counter<number>; reasons: Counter<string> }>();
  private readonly clues: RunClue[] = [];
  private readonly skipped: { path: string; message: string }[] = [];
  private skippedFiles = 0;
  private withoutTokens = 0;
  private tokens: number | undefined;
  /** The lowest limit that stopped a run. */
  private recordedLimit = Number.POSITIVE_INFINITY;

  /** `onRun` gets each run that keeps to the pattern, or every run if there is none. */
  constructor(
    private readonly worstCase: WorstCase | undefined,
    private readonly onRun?: (diagnosis: Diagnosis) => void,
  ) {}

  add(path: string, recording: Recording): void {
    // The runs may be from before the limit was changed, so each is followed under its own.
    const limit = this.worstCase && recordedLimit(this.worstCase.graph, recording);
    const onPattern = this.worstCase && replay(this.worstCase, recording, limit);
    const diagnosis = diagnose(recording, onPattern);
    if (recording.isTooLong) this.skip(path, sentences(...recording.notes));
    const [clue] = diagnosis.clues;
    if (clue && this.clues.length < MOST_LISTED) this.clues.push({ path, code: clue.code, message: clue.message });
    const tokens = tokensOf(recording);
    this.tokens = sum([this.tokens, tokens]);
    if (tokens === undefined) this.withoutTokens++;
    this.assessments.add(diagnosis.assessment);
    const outcome = outcomeOf(diagnosis);
    this.outcomes.add(onPattern?.clue ? 'off_pattern' : outcome);
    if (onPattern?.clue) return;
    this.onRun?.(diagnosis);
    this.addNodes(diagnosis);
    this.lengths.add((onPattern ?? recording.walks[0]).steps.length);
    if (onPattern) this.addVerdicts(onPattern, outcome, limit);
  }

  skip(path: string, message: string): void {
    if (this.skippedFiles++ < MOST_LISTED) this.skipped.push({ path, message });
  }

  private addNodes({ recording, onPattern }: Diagnosis): void {
    const graph = this.worstCase?.graph;
    const runs = new Counter<string>();
    for (const task of (onPattern?.walk ?? recording.walks[0]).steps.flatMap(({ tasks }) => tasks)) {
      const vertex = graph && vertexOfTask(graph, task.node);
      const ids = graph && vertex ? idsOf(graph, vertex) : [];
      const node = ids.findLast((id) => isNodeOf(task.node, id)) ?? task.node;
      const { tokens, seconds, most = 0, runs: before = 0 } = this.nodes.get(node) ?? {};
      this.nodes.set(node, {
        runs: before + 1,
        most: Math.max(most, runs.add(node)),
        tokens: sum([tokens, task.tokens.total]),
        seconds: sum([seconds, Number.isNaN(task.seconds) ? undefined : task.seconds]),
      });
    }
  }

  private addVerdicts({ steps }: Replay, outcome: Ending, limit = this.worstCase?.graph.pattern.maxIterations): void {
    let need = 1;
    for (const [i, { vertex, link, count = 0, verdict, forced, exit }] of steps.entries()) {
      if (vertex.kind !== 'judge' || !vertex.loop || !link) continue;
      const judge = this.judges.get(vertex.id) ?? { passes: new Counter(), reasons: new Counter() };
      this.judges.set(vertex.id, judge);
      if (!staysInLoop(link)) {
        if (outcome !== 'unknown' || i < steps.length - 1) judge.passes.add(count);
        continue;
      }
      if (verdict?.reason) judge.reasons.add(verdict.reason);
      if ((forced || exit) && count === limit) this.recordedLimit = Math.min(this.recordedLimit, count);
      need = Math.max(need, count + 1);
    }
    if (outcome === 'finished') this.needs.add(need);
  }

  private limits(most: number): TraceSummary['limits'] {
    const highest = Math.max(MOST_LIMITS, ...this.needs.keys());
    let finished = 0;
    return Array.from({ length: Math.min(most, this.recordedLimit, highest) }, (_, i) => {
      finished += this.needs.of(i + 1);
      return { max_iterations: i + 1, finished };
    });
  }

  /** `worstCase` may be that of a later version of the pattern, with the same graph and no higher limit. */
  data(worstCase = this.worstCase): TraceSummary {
    const { outcomes, assessments, lengths } = this;
    const graph = worstCase?.graph;
    const worstRuns = (node: string): number | undefined => {
      const vertex = graph && vertexOfTask(graph, node);
      return vertex && (vertex === graph?.finalize ? 1 : worstCase?.runsOf(vertex));
    };
    return {
      runs: outcomes.total,
      finished: outcomes.of('finished'),
      forced: outcomes.of('forced'),
      paused: outcomes.of('paused'),
      failed: outcomes.of('failed'),
      cut_off: outcomes.of('cut_off'),
      unknown: outcomes.of('unknown'),
      assessments: {
        stuck: assessments.of('stuck'),
        progressing: assessments.of('progressing'),
        ended: assessments.of('ended'),
        unclear: assessments.of('unclear'),
      },
      tokens: this.tokens ?? null,
      runs_without_tokens: this.withoutTokens,
      median_steps: median(lengths),
      most_steps: Math.max(0, ...lengths.keys()),
      nodes: Array.from(this.nodes, ([node, { runs, most, tokens, seconds }]) => ({
        node,
        runs,
        most_runs: most,
        worst_case_runs: worstRuns(node),
        tokens: tokens ?? null,
        seconds: seconds === undefined ? null : Math.round(seconds * 1000) / 1000,
      })),
      clues: this.clues,
      skipped_files: this.skippedFiles,
      skipped: this.skipped,
      ...(worstCase && {
        handed_over: outcomes.of('handed_over'),
        off_pattern: outcomes.of('off_pattern'),
        worst_case_steps: worstCase.steps,
        recorded_limit: Number.isFinite(this.recordedLimit) ? this.recordedLimit : undefined,
        limits: this.limits(worstCase.graph.loops.length > 0 ? (worstCase.graph.pattern.maxIterations ?? 0) : 0),
        judges: Array.from(this.judges, ([judge, { passes, reasons }]) => ({
          judge,
          passes: passes.sorted((a, b) => a[0] - b[0]).map(([round, runs]) => ({ round, runs })),
          reasons: reasons
            .sorted((a, b) => b[1] - a[1])
            .slice(0, MOST_REASONS)
            .map(([reason, count]) => ({ reason, count })),
        })),
      }),
    };
  }
}

/** How the pattern's own run stopped, which inside a larger graph need not be how that one did. */
function outcomeOf({ stop, onPattern, recording }: Diagnosis): Ending {
  if (!onPattern) return stop.how;
  const { steps, walk, isForcingUnknown } = onPattern;
  if (isForcingUnknown) return 'unknown';
  const isOver = (walk !== recording.walks[0] && walk.hasEnded) || stop.how === 'finished' || stop.how === 'forced';
  if (!isOver) return stop.how;
  if (steps.some(({ forced }) => forced)) return 'forced';
  return steps.some(({ exit }) => exit) ? 'handed_over' : 'finished';
}

function median(counts: Counter<number>): number {
  let seen = 0;
  for (const [value, count] of counts.sorted((a, b) => a[0] - b[0])) {
    seen += count;
    if (2 * seen >= counts.total) return value;
  }
  return 0;
}
