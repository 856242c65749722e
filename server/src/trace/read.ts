import { t } from '@vscode/l10n';
import { isReservedName } from '../model/pattern';
import * as quantity from '../wording/quantity';
import { type DebugEvent, eventIn, type Fields, fieldsOf, isFields, itemsOf, parseLine } from './events';
import { linesOf } from './lines';
import type { RecordedVerdict, Recording, State, Step, Task, Walk, Write } from './recording';
import { addedItems, briefOf, briefText, isNews, toolCallsIn } from './values';

/** The most steps and values, counted together, that are kept. The rest of a recording is not read. */
const MOST_KEPT = 300_000;
const LONGEST_REASON = 300;
const NO_WRITES: ReadonlyMap<string, Write> = new Map();

/** Keys that LangGraph or the generated guard change by themselves, and that would hide a lack of progress. */
const isBookkeeping = (key: string): boolean =>
  isReservedName(key) || key === 'remaining_steps' || key === 'is_last_step';

function errorText(error: unknown): string {
  const text = fieldsOf(error).message ?? error;
  return typeof text === 'string' ? text : JSON.stringify(text);
}

function verdictOf(written: unknown): RecordedVerdict {
  const { judge, route, score, reason, forced, stopped } = fieldsOf(written);
  return {
    judge: String(judge),
    route: String(route),
    score: typeof score === 'number' ? score : undefined,
    reason: reason
      ? briefText(typeof reason === 'string' ? reason : JSON.stringify(reason), LONGEST_REASON)
      : undefined,
    forced: forced === true,
    stopped: typeof stopped === 'string' ? stopped : undefined,
  };
}

/** A walk that may still get events. */
interface OpenWalk {
  readonly walk: Walk;
  /** LangGraph's number of the last step. */
  number: number;
  /** The last step's tasks by id, each with its input until its result has come. */
  readonly tasks: Map<unknown, { readonly task: Task; input?: Fields }>;
  isUpdated: boolean;
  lastSeen?: State;
}

class Reader {
  walks: Walk[] = [];
  steps: Step[] = [];
  runs = 0;
  kept = 0;
  failure: string | undefined;
  /** The node at which the last event left the run paused. */
  pausedAt: string | undefined;
  private readonly open = new Map<string, OpenWalk>();
  /** For each task id, the keys in `open` of the subgraph walks inside that task. */
  private readonly inside = new Map<unknown, string[]>();

  take(event: DebugEvent): void {
    const open = this.walkOf(event);
    const { type, step, payload } = event;
    if (type === 'task') this.pausedAt = undefined;
    if (type === 'task') this.startTask(open, step, payload);
    else if (type === 'task_result') this.endTask(open, payload);
    else {
      open.isUpdated ||= fieldsOf(payload.metadata).source === 'update';
      open.walk.hasEnded = itemsOf(payload.next).length === 0;
      this.noteVerdicts(open, fieldsOf(payload.values));
    }
  }

  private walkOf({ namespace, type, step, payload }: DebugEvent): OpenWalk {
    const key = namespace.join('|');
    const known = this.open.get(key);
    const isInput = type === 'checkpoint' && fieldsOf(payload.metadata).source === 'input';
    // Without a checkpointer there is no input event, and only a lower step number shows that another run has begun.
    const startsAgain = known && known.walk.steps.length > 0 && (isInput || (type === 'task' && step < known.number));
    if (known && !startsAgain) return known;
    if (key === '') {
      Object.assign(this, { walks: [], steps: [], runs: this.runs + 1, kept: 0, failure: undefined });
      this.open.clear();
    }
    // A number stands for a second call of a graph within one node.
    const subgraph = namespace.filter((part) => !/^\d+$/.test(part)).map((part) => briefText(part.split(':')[0]));
    const isResumed = type === 'checkpoint' ? !isInput : known !== undefined && step > 1;
    const walk: Walk = { subgraph, steps: [], isResumed, hasEnded: false, verdicts: [] };
    const open: OpenWalk = { walk, number: Number.NEGATIVE_INFINITY, tasks: new Map(), isUpdated: false };
    this.open.set(key, open);
    this.walks.push(walk);
    const task = namespace
      .findLast((part) => part.includes(':'))
      ?.split(':')
      .at(-1);
    if (task) this.inside.set(task, [...(this.inside.get(task) ?? []), key]);
    this.kept += 4;
    return open;
  }

  private startTask(open: OpenWalk, number: number, { id, name, input, triggers }: Fields): void {
    if (isReservedName(String(name))) return;
    const { walk, tasks } = open;
    const state = isFields(input) && !itemsOf(triggers).includes('__pregel_push') ? input : undefined;
    const last = walk.steps.at(-1);
    // A task that paused or failed is run again, under the same id or, after an update, as a new step.
    const isRetry = open.isUpdated && last?.tasks.every(({ node, wrote }) => node === name && !wrote);
    if (last && isRetry) last.tasks.length = 0;
    else if (number !== open.number) {
      const verdictsBefore = Array.isArray(state?.__verdicts__) ? state.__verdicts__.length : undefined;
      const step = { walk, index: walk.steps.length, tasks: [], followsUpdate: open.isUpdated, verdictsBefore };
      walk.steps.push(step);
      this.steps.push(step);
    }
    if (number !== open.number) tasks.clear();
    Object.assign(open, { number, isUpdated: false });
    walk.hasEnded = false;
    const known = tasks.get(id)?.task;
    const task: Task = known ?? { node: briefText(String(name), 200), saw: state && this.briefState(open, state) };
    const step = walk.steps[walk.steps.length - 1];
    if (!known) step.tasks.push(task);
    tasks.set(id, { task, input: state });
    this.kept += 2;
    this.noteVerdicts(open, state ?? {});
  }

  private endTask(open: OpenWalk, { id, result, error, interrupts }: Fields): void {
    const running = open.tasks.get(id);
    if (!running) return;
    const { task, input = {} } = running;
    running.input = undefined;
    const cause = error ? briefText(errorText(error).split('\n')[0], LONGEST_REASON) : undefined;
    const isPaused = itemsOf(interrupts).length > 0;
    if (cause && !isPaused) this.failure = t('{node} failed: {cause}', { node: task.node, cause });
    if (isPaused) this.pausedAt ??= task.node;
    if (cause || isPaused) return;
    this.endWalksInside(id);
    // Older versions of LangGraph give the result as a list of pairs.
    const pairs = Array.isArray(result) ? result.map(itemsOf) : Object.entries(fieldsOf(result));
    const writes = new Map<string, Write>();
    for (const [name, written] of pairs) {
      const key = briefText(String(name), 200);
      const old = input[String(name)];
      const parts = Array.isArray(fieldsOf(written).$writes) ? itemsOf(fieldsOf(written).$writes) : [written ?? null];
      const calls = parts.flatMap((part) => toolCallsIn(addedItems(part, old)));
      if (calls.length > 0) task.calls = [...(task.calls ?? []), ...calls];
      writes.set(key, {
        ...briefOf(parts.length > 1 ? parts : parts[0]),
        isNews: parts.some((part) => isNews(part, old)),
      });
      this.kept += 1 + calls.length;
    }
    task.wrote = writes.size > 0 ? writes : NO_WRITES;
    this.noteVerdicts(open, Object.fromEntries(pairs));
  }

  private endWalksInside(task: unknown): void {
    for (const key of this.inside.get(task) ?? []) {
      const open = this.open.get(key);
      if (open) open.walk.hasEnded = true;
      this.open.delete(key);
    }
    this.inside.delete(task);
  }

  /** The state in brief. An unchanged value shares its object with the step before, to save memory. */
  private briefState(open: OpenWalk, state: Fields): State {
    const entries = Object.entries(state).filter(([key]) => !isBookkeeping(key));
    const briefs = entries.map(([name, value]) => {
      const key = briefText(name, 200);
      const [brief, before] = [briefOf(value), open.lastSeen?.get(key)];
      return [key, before?.digest === brief.digest ? before : brief] as const;
    });
    this.kept += briefs.length;
    open.lastSeen = new Map(briefs);
    return open.lastSeen;
  }

  private noteVerdicts({ walk }: OpenWalk, { __verdicts__: verdicts }: Fields): void {
    if (!Array.isArray(verdicts)) return;
    // Of the verdicts already known, only the last can have been replaced.
    const same = Math.max(0, Math.min(walk.verdicts.length, verdicts.length) - 1);
    walk.verdicts = [...walk.verdicts.slice(0, same), ...verdicts.slice(same).map(verdictOf)];
  }
}

export async function readRecording(chunks: AsyncIterable<Uint8Array>): Promise<Recording> {
  const reader = new Reader();
  let [others, isCutOff, isTooLong] = [0, false, false];
  for await (const line of linesOf(chunks)) {
    if (line.trim() === '') continue;
    isTooLong = reader.kept > MOST_KEPT;
    if (isTooLong) break;
    const data = parseLine(line);
    const event = eventIn(data);
    if (event) reader.take(event);
    else others++;
    isCutOff = data === undefined && /^[[{]/.test(line);
  }
  const { walks, steps, runs, failure, pausedAt } = reader;
  if (steps.length === 0)
    throw new Error(
      t(
        'it has no step of a debug stream. Record a run by writing one JSON line for each event of graph.stream(input, stream_mode="debug"), or streamMode: "debug" in JavaScript.',
      ),
    );
  const skipped = others - Number(isCutOff);
  const notes = [
    failure,
    pausedAt !== undefined && t('The recording ends with {node} waiting at an interrupt.', { node: pausedAt }),
    isCutOff && t('The last line was cut off, and is left out.'),
    skipped > 0 && t('Lines that are no debug events were passed over: {skipped}.', { skipped }),
    runs > 1 && t('The recording holds {runs}. This is the last one.', { runs: quantity.runs(runs) }),
    walks[0].isResumed && t('The recording begins in the middle of the run.'),
    isTooLong && t('The run is too long to keep in memory, so only its start was read.'),
  ];
  return { walks, steps, notes: notes.filter((note) => typeof note === 'string') };
}
