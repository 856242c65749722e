// Follows a recording through a pattern, up to the first move that the pattern does not allow.
import { t } from '@vscode/l10n';
import type { TracedClue } from '../api/results';
import { answerText, linkFor } from '../graph/answers';
import { type Graph, idsOf, type Link, routesOf, staysInLoop, type Vertex, vertexNamed } from '../graph/graph';
import { guardOf, isStopped, stopRulesOf } from '../graph/guard';
import type { RunStep } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { badAnswerText } from '../wording/graph';
import { listedNames, quoted } from '../wording/names';
import { sentences } from '../wording/sentences';
import { nameOf, nodesIn, type RecordedVerdict, type Recording, type Step, type Walk } from './recording';

export interface ReplayedStep extends RunStep {
  /** The step in the recording. Undefined where a person answered, or before the recording began. */
  readonly recorded?: Step;
  readonly verdict?: RecordedVerdict;
}

export interface Replay {
  readonly worstCase: WorstCase;
  readonly walk: Walk;
  readonly steps: readonly ReplayedStep[];
  /** The judges' answers, in the form that `simulate` takes. */
  readonly answers: readonly string[];
  readonly clue?: TracedClue;
  /** A hand-written graph left a loop on its last allowed round, and does not show whether its judge was content. */
  readonly isForcingUnknown: boolean;
}

export function judged(steps: readonly ReplayedStep[]): ReplayedStep[] {
  return steps.filter(({ answer }) => answer !== undefined);
}

/** The vertex for a recorded node's name. Generated code appends `_` to a name that LangGraph refuses. */
export function vertexOfTask(graph: Graph, name: string): Vertex | undefined {
  const id = name.normalize();
  const found = id === graph.finalize.id ? graph.finalize : vertexNamed(graph, id);
  return found ?? (id.endsWith('_') ? vertexOfTask(graph, id.slice(0, -1)) : undefined);
}

/** Whether a recorded node is the pattern's node with this id. */
export function isNodeOf(name: string, id: string): boolean {
  return name.normalize() === id || (name.endsWith('_') && isNodeOf(name.slice(0, -1), id));
}

function isOfPattern(graph: Graph, { steps, isOfCalls }: Walk): boolean {
  return (
    !isOfCalls && steps.length > 0 && steps.every(({ tasks }) => tasks.every(({ node }) => vertexOfTask(graph, node)))
  );
}

/** The outer graph's walk, or else the last one of a subgraph, if the pattern has all its nodes. */
export function walkOfPattern(graph: Graph, { walks }: Recording): Walk | undefined {
  return isOfPattern(graph, walks[0]) ? walks[0] : walks.findLast((walk) => isOfPattern(graph, walk));
}

/** The `max_iterations` that generated code ran under: infinite if it never reached it. Undefined for other code. */
export function recordedLimit(graph: Graph, recording: Recording): number | undefined {
  const walk = walkOfPattern(graph, recording);
  if (walk?.steps[0].verdictsBefore === undefined) return undefined;
  const atLimit = walk.verdicts.find(({ judge, count = 0, forced, stopped }) => {
    const vertex = vertexNamed(graph, judge);
    const own = (vertex && stopRulesOf(graph, vertex)?.runs) ?? Number.POSITIVE_INFINITY;
    return (stopped ? stopped === 'runs' : forced) && count < own;
  });
  return atLimit?.count ?? Number.POSITIVE_INFINITY;
}

class Replayer {
  isForcingUnknown = false;
  /** The pattern stops a loop that the recorded code did not. */
  wentOn = false;
  readonly steps: ReplayedStep[] = [];
  readonly answers: string[] = [];
  private readonly counts = new Map<Vertex, number>();
  /** Each judge's last verdict, and how often in a row it gave that. */
  private readonly repeats = new Map<Vertex, { digest?: string; count: number }>();
  /** The positions of the next recorded step and of the next verdict. */
  private position = 0;
  private verdicts = 0;

  constructor(
    private readonly graph: Graph,
    private readonly walk: Walk,
    private readonly limit: number | undefined,
  ) {}

  /** Follows the walk, and returns a message about the first move that the pattern does not allow, if any. */
  run(): string | undefined {
    const { graph, walk } = this;
    // Without verdicts, the way to the start of a resumed recording is not known.
    const startsLate = walk.isResumed && walk.steps[0].verdictsBefore === undefined;
    let vertex = (startsLate && this.vertexAt(0)) || (graph.entry ?? graph.finalize);
    for (;;) {
      const step: Step | undefined = walk.steps[this.position];
      const isDue = (step?.verdictsBefore ?? this.verdicts) === this.verdicts;
      const recorded = isDue && this.vertexAt(this.position) === vertex ? step : undefined;
      const verdict = vertex.kind === 'judge' ? walk.verdicts[this.verdicts] : undefined;
      const isUnrecorded =
        verdict?.judge === vertex.id ||
        (walk.isResumed && this.position === 0 && vertex.kind !== 'judge' && vertex !== graph.finalize);
      if (!recorded && !isUnrecorded) return step && this.wrongMove(step, [vertex]);
      if (recorded) this.position++;
      const next = vertex.kind === 'judge' ? this.judge(vertex, recorded, verdict) : this.pass(vertex, recorded);
      if (typeof next !== 'object') return next;
      vertex = next;
    }
  }

  private vertexAt(position: number): Vertex | undefined {
    const step: Step | undefined = this.walk.steps[position];
    const [vertex, ...others] = (step ? nodesIn(step) : []).map((node) => vertexOfTask(this.graph, node));
    return others.every((other) => other === vertex) ? vertex : undefined;
  }

  private wrongMove(step: Step, allowed: readonly Vertex[]): string {
    const last = this.steps.at(-1)?.vertex;
    const facts = {
      step: step.index + 1,
      node: quoted(nameOf(step)),
      from: quoted(last?.id),
      allowed: listedNames(
        [...new Set(allowed)].map(({ id }) => id),
        'or',
      ),
    };
    if (!last) return t('The run began at {node}, and the pattern begins at {allowed}.', facts);
    if (allowed.length === 0)
      return t('In step {step} the run went on to {node}, and the pattern ends at finalize.', facts);
    return t('In step {step} the run went from {from} to {node}, and the pattern leads to {allowed} there.', facts);
  }

  /**
   * `pass` and `judge` return the next vertex, or why the run is off the pattern, or nothing at the recording's end.
   */
  private pass(vertex: Vertex, recorded: Step | undefined): Vertex | string | undefined {
    const link: Link | undefined = vertex.out[0];
    this.steps.push({ vertex, link, recorded });
    const following: Step | undefined = this.walk.steps[this.position];
    if (recorded && following && nodesIn(recorded).length < idsOf(this.graph, vertex).length)
      return t('In step {step} only {node} ran, and the pattern runs all branches of {group}.', {
        step: recorded.index + 1,
        node: quoted(nameOf(recorded)),
        group: quoted(vertex.id),
      });
    return link?.to ?? (following && this.wrongMove(following, []));
  }

  private judge(
    vertex: Vertex,
    recorded: Step | undefined,
    verdict: RecordedVerdict | undefined,
  ): Vertex | string | undefined {
    const { graph } = this;
    const count = (this.counts.get(vertex) ?? 0) + 1;
    const guard = guardOf(graph, vertex, this.limit);
    const last = this.repeats.get(vertex);
    const repeats = verdict?.digest !== undefined && verdict.digest === last?.digest ? last.count + 1 : 1;
    this.repeats.set(vertex, { digest: verdict?.digest, count: repeats });
    const isEarly =
      (guard.repeats !== undefined && (verdict?.stopped === 'repeats' || repeats >= guard.repeats)) ||
      (verdict?.stopped === 'seconds' && guard.seconds !== undefined);
    const stops = (link: Link): boolean => isStopped(link, count, guard.limit) || (isEarly && staysInLoop(link));
    const targetOf = (link: Link): Vertex => (stops(link) ? (guard.exit?.link.to ?? graph.finalize) : link.to);
    const answer = verdict ? this.answerIn(vertex, verdict) : this.inferredAnswer(vertex, recorded, targetOf);
    const link = answer === undefined ? undefined : linkFor(graph, vertex, answer);
    if (answer === undefined || !link || 'fault' in link) {
      this.steps.push({ vertex, count, recorded, verdict });
      const following: Step | undefined = this.walk.steps[this.position];
      if (link && 'fault' in link) return badAnswerText(link);
      return (
        following && this.wrongMove(following, vertex.verdicts?.choices.map((choice) => targetOf(choice.link)) ?? [])
      );
    }
    this.wentOn = stops(link) && verdict !== undefined && !verdict.forced && !verdict.stopped;
    const wasStopped = stops(link) && !this.wentOn;
    const exit = wasStopped ? guard.exit?.link : undefined;
    this.steps.push({ vertex, answer, count, link, forced: wasStopped && !exit, exit, recorded, verdict });
    // `simulate` cannot stop on repeats or time, so it is given the exit's answer, which takes the same path.
    this.answers.push(isEarly && exit && guard.exit ? guard.exit.answer : answer);
    this.counts.set(vertex, count);
    if (verdict) this.verdicts++;
    return targetOf(link);
  }

  private answerIn(judge: Vertex, { route, score }: RecordedVerdict): string {
    const testsScore = judge.out.some(({ condition }) => condition.type === 'score');
    return answerText({ route, score: testsScore ? score : undefined });
  }

  /** For a hand-written graph: an answer that leads where the run went, if possible the route that the judge wrote. */
  private inferredAnswer(
    judge: Vertex,
    recorded: Step | undefined,
    targetOf: (link: Link) => Vertex,
  ): string | undefined {
    const { graph, walk, position } = this;
    const written = routesOf(graph, judge).find(
      (route) => recorded?.tasks[0].wrote?.get('route')?.value.digest === JSON.stringify(route),
    );
    const isLast = position === walk.steps.length;
    const went = isLast && walk.hasEnded ? graph.finalize : this.vertexAt(position);
    const fitting = (judge.verdicts?.choices ?? [])
      .filter(({ link, answer }) =>
        went || !isLast ? targetOf(link) === went : answer.route === written && answer.score === undefined,
      )
      .sort((a, b) => Number(b.link.to === went) - Number(a.link.to === went));
    const chosen = fitting.find(({ answer }) => answer.route === written) ?? fitting[0];
    const mayBeForced = new Set(fitting.map(({ link }) => link.to === targetOf(link))).size > 1;
    this.isForcingUnknown ||= mayBeForced && chosen?.answer.route !== written;
    return chosen && answerText(chosen.answer);
  }
}

/** `limit` takes the place of the pattern's `max_iterations`. */
export function replay(worstCase: WorstCase, recording: Recording, limit?: number): Replay {
  const { graph } = worstCase;
  const walk = walkOfPattern(graph, recording) ?? recording.steps[0].walk;
  const replayer = new Replayer(graph, walk, limit);
  const fault = replayer.run();
  const { steps, answers, isForcingUnknown } = replayer;
  const ranWith = fault && recordedLimit(graph, recording);
  const message =
    fault &&
    sentences(
      t('{fault} Check that the code was made from this version of the pattern.', { fault }),
      Number.isFinite(ranWith) && ranWith !== (limit ?? graph.pattern.maxIterations)
        ? t('The run had a limit of {limit}.', { limit: Number(ranWith) })
        : replayer.wentOn && t('The run had a higher limit, or other stop rules.'),
    );
  return {
    worstCase,
    walk,
    steps,
    answers,
    isForcingUnknown,
    clue: message
      ? { code: 'OFF_PATTERN', node: steps.at(-1)?.vertex.id, message, subgraph: walk.subgraph }
      : undefined,
  };
}
