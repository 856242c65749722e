// Builds the walks of one run from its events.
import { isReservedName } from '../model/pattern';
import type { DebugEvent, EndEvent, MessageEvent, RunEvent } from './events';
import { atMost, factOfTask, factsOf } from './facts';
import { nameOf, type Step, type Task, type Walk } from './recording';
import { errorText, LatestFacts, noteVerdicts, takeWrites, writtenIn } from './results';
import { States } from './states';
import { Tokens } from './tokens';
import { briefText, type Fields, fieldsOf, isEmpty, isFields, itemsOf, keyText, LONGEST_TEXT, textOf } from './values';

const isInput = ({ type, payload }: DebugEvent): boolean =>
  type === 'checkpoint' && fieldsOf(payload.metadata).source === 'input';
const taskIdsIn = (namespace: readonly string[]): string[] => namespace.flatMap((part) => part.split(':').slice(1));
/** A walk that may still get events. */
interface OpenWalk {
  readonly key: string;
  readonly walk: Walk;
  readonly states: States;
  /** Those of the node that the walk is inside. */
  readonly tokens?: Tokens;
  /** LangGraph's number of the last step. */
  number: number;
  /** Its last checkpoint's. */
  checkpoint?: { readonly number: number; readonly isInput: boolean };
  /** The ids of the last step's tasks. */
  ids: string[];
  /** Those that may call a `task()`. One that a `Send` gave a list is left out, as the next such would pass for its call. */
  callers: OpenTask[];
  /** The `task()` calls of the last step that any of several nodes may have made. */
  sharedCalls?: OpenWalk;
  /** The nodes that the last checkpoint had next. */
  next: readonly string[];
  isUpdated: boolean;
}

/** A task of the last step of an open walk. */
interface OpenTask {
  readonly task: Task;
  readonly open: OpenWalk;
  /** The keys that it saw. */
  readonly keys: readonly string[];
  readonly inside: OpenWalk[];
  /** Undefined once its result has come. */
  since?: number;
}

/** The innermost that is a node, and no `task()`. */
const nodeAmong = (tasks: readonly OpenTask[]): OpenTask | undefined =>
  tasks.findLast(({ open }) => !open.walk.isOfCalls);

export class RunReader {
  readonly walks: Walk[] = [];
  readonly steps: Step[] = [];
  end: EndEvent | undefined;
  /** The error of a call that made no step of its own. */
  laterError: string | undefined;
  /** How many steps and values are in memory. */
  kept = 0;
  private readonly open = new Map<string, OpenWalk>();
  private readonly tasks = new Map<string, OpenTask>();
  private readonly messageIds = new Set<string>();
  private readonly latest = new LatestFacts();

  /** Whether the event is the first of another run. */
  isOver(event: RunEvent): boolean {
    const outer = this.open.get('');
    if (!outer || !('namespace' in event) || event.namespace.length > 0) return false;
    // Without a checkpointer, a run cannot be resumed.
    return (
      (this.end !== undefined && !outer.walk.hasCheckpoints) ||
      (!this.isShownAgain(event) && this.startsAgain(outer, event))
    );
  }

  take(event: RunEvent): void {
    if (event.type === 'end') this.takeEnd(event);
    else if (event.type === 'message') this.takeMessage(event);
    else {
      if (this.isShownAgain(event)) return;
      [this.end, this.laterError] = [undefined, undefined];
      const open = this.walkOf(event);
      if (event.type === 'task') this.startTask(open, event);
      else if (event.type === 'task_result') this.endTask(event);
      else this.takeCheckpoint(open, event);
    }
  }

  finish(): void {
    for (const open of [...this.open.values()]) this.close(open);
  }

  /** A resume shows the last checkpoint again, and in the functional API that is the input's. */
  private isShownAgain(event: DebugEvent): boolean {
    const { checkpoint } = this.open.get(event.namespace.join('|')) ?? {};
    return isInput(event) && checkpoint?.isInput === true && checkpoint.number === event.step;
  }

  /** Without a checkpointer there is no input event, and only a step number that does not rise shows a new start. */
  private startsAgain(open: OpenWalk, event: DebugEvent): boolean {
    const { type, step, payload } = event;
    const isDone = (): boolean => open.ids.every((id) => this.tasks.get(id)?.task.wrote);
    const isNewTask = type === 'task' && !this.tasks.has(textOf(payload.id));
    const isFirstAgain = isNewTask && step === open.number && !open.walk.hasCheckpoints && isDone();
    const isEntry = itemsOf(payload.triggers).includes('__start__');
    const isReplay = type === 'checkpoint' && step < (open.checkpoint?.number ?? step);
    const isLower =
      isNewTask &&
      (step < open.number ||
        isFirstAgain ||
        (isEntry && step === open.number && payload.name === open.walk.steps[0]?.tasks[0]?.node));
    return open.walk.steps.length > 0 && (isInput(event) || isReplay || isLower);
  }

  private walkOf(event: DebugEvent): OpenWalk {
    const { namespace, type, step } = event;
    const key = namespace.join('|');
    const known = this.open.get(key);
    if (known && !this.startsAgain(known, event)) return known;
    if (known) this.close(known, true);
    // A number stands for a second call of a graph within one node.
    const subgraph = namespace.filter((part) => !/^\d+$/.test(part)).map((part) => briefText(part.split(':')[0]));
    const isResumed = type === 'checkpoint' ? !isInput(event) : known !== undefined && step > 1;
    const around = this.tasksAround(namespace);
    const open = this.begin(key, { subgraph, isResumed, isOfCalls: false }, nodeAmong(around)?.task.tokens);
    around.at(-1)?.inside.push(open);
    return open;
  }

  private tasksAround(namespace: readonly string[]): OpenTask[] {
    return taskIdsIn(namespace).flatMap((id) => this.tasks.get(id) ?? []);
  }

  private begin(key: string, facts: Pick<Walk, 'subgraph' | 'isResumed' | 'isOfCalls'>, tokens?: Tokens): OpenWalk {
    const walk = {
      ...facts,
      steps: [],
      hasEnded: false,
      hasCheckpoints: false,
      waiting: [],
      verdicts: [],
      lastState: [],
    };
    const open = {
      key,
      walk,
      states: new States(),
      tokens,
      number: -Infinity,
      ids: [],
      callers: [],
      next: [],
      isUpdated: false,
    };
    this.open.set(key, open);
    this.walks.push(walk);
    this.kept += 4;
    return open;
  }

  private close(open: OpenWalk, hasEnded = false): void {
    const { walk, states, key } = open;
    if (this.open.get(key) !== open) return;
    this.open.delete(key);
    for (const id of open.ids) this.tasks.delete(id);
    walk.hasEnded ||= hasEnded;
    if (hasEnded && walk.verdicts.length === 0) return;
    const facts = states
      .latest()
      .flatMap(([name, value]) => (Array.isArray(value) ? [] : atMost(factsOf(name, value, []))));
    walk.lastState = atMost(facts.filter(({ kind, text }) => kind === 'value' && text.length <= LONGEST_TEXT));
    this.kept += walk.lastState.length;
  }

  /** Without a checkpointer, a stream that is over with every task done is a run that has finished. */
  private takeEnd({ error }: EndEvent): void {
    if (error && (this.end || this.walks[0]?.hasEnded)) this.laterError = errorText(error);
    this.end ??= { type: 'end', error: error && errorText(error) };
    const outer: Walk | undefined = this.walks[0];
    if (outer && !outer.hasCheckpoints && !this.end.error)
      outer.hasEnded = outer.steps.at(-1)?.tasks.every(({ wrote }) => wrote) === true;
  }

  private takeCheckpoint(open: OpenWalk, event: DebugEvent): void {
    const { metadata, next, values } = event.payload;
    open.checkpoint = { number: event.step, isInput: isInput(event) };
    open.isUpdated ||= fieldsOf(metadata).source === 'update';
    if (!open.isUpdated && !isInput(event)) open.states.seeStored(fieldsOf(values));
    open.next = itemsOf(next).map((name) => keyText(textOf(name)));
    Object.assign(open.walk, { hasCheckpoints: true, hasEnded: open.next.length === 0, waiting: open.next });
    noteVerdicts(open.walk, fieldsOf(values));
  }

  private takeMessage({ message, metadata }: MessageEvent): void {
    const task =
      nodeAmong(this.tasksAround(textOf(metadata.langgraph_checkpoint_ns).split('|')))?.task ??
      this.steps.findLast(({ tasks }) => tasks.some(({ node }) => node === metadata.langgraph_node))?.tasks.at(-1);
    task?.tokens.addStreamed(message, Boolean(metadata.ls_model_type));
  }

  /** A `task()` shows as a task that is pushed, with a list of arguments, while its node is running. */
  private callersOf(open: OpenWalk, node: string, input: unknown): OpenTask[] {
    if (!Array.isArray(input) || open.next.includes(node)) return [];
    return open.callers.filter(({ since }) => since !== undefined);
  }

  private startTask(outer: OpenWalk, { step: number, time, payload }: DebugEvent): void {
    const { input, triggers } = payload;
    const [id, node] = [textOf(payload.id), keyText(textOf(payload.name))];
    if (isReservedName(node)) return;
    const isPushed = itemsOf(triggers).includes('__pregel_push');
    const callers = isPushed && number === outer.number ? this.callersOf(outer, node, input) : [];
    const isCall = callers.length > 0;
    const open = isCall ? this.callsOf(outer, callers) : outer;
    const state = isFields(input) && !isPushed ? input : {};
    Object.assign(open.walk, { hasEnded: false, waiting: [] });
    const known = this.tasks.get(id);
    // A task that paused or failed is run again under the same id.
    if (known && (isCall || number === open.number)) {
      Object.assign(known.task, { error: undefined, isPaused: false });
      known.since = time;
    } else {
      if (isCall || number !== open.number) this.startStep(open, node, state);
      // A call spends for its node. If that is not known, the node's own stream or result must show the tokens.
      const tokens = isCall ? (open.tokens ?? new Tokens(new Set())) : new Tokens(this.messageIds, open.tokens);
      const task: Task = { node, seconds: 0, tokens };
      if (isCall) task.facts = [factOfTask('call', node, input)];
      if (open.walk.steps.length === 1) task.tokens.addGiven(state);
      const step = open.walk.steps[open.walk.steps.length - 1];
      step.tasks.push(task);
      if (step.tasks.length === 1 || !isPushed) {
        step.state = open.states.see(state);
        this.kept += step.state.size;
      }
      open.ids.push(id);
      const running = { task, open, keys: Object.keys(state), inside: [], since: time };
      this.tasks.set(id, running);
      if (!(isPushed && Array.isArray(input))) open.callers.push(running);
      this.kept += 2;
    }
    Object.assign(open, { number, isUpdated: false });
    noteVerdicts(open.walk, state);
  }

  /** The stream does not say which of the running nodes made a call. */
  private callsOf(open: OpenWalk, callers: readonly OpenTask[]): OpenWalk {
    const only = callers.length === 1 ? callers[0] : undefined;
    const known = only ? only.inside.find(({ walk }) => walk.isOfCalls) : open.sharedCalls;
    if (known) return known;
    const place = only?.task.node ?? nameOf(open.walk.steps[open.walk.steps.length - 1]);
    const facts = { subgraph: [...open.walk.subgraph, place], isResumed: false, isOfCalls: true };
    const calls = this.begin(`calls ${this.walks.length}`, facts, only?.task.tokens);
    if (only) only.inside.push(calls);
    else open.sharedCalls = calls;
    return calls;
  }

  private startStep(open: OpenWalk, node: string, state: Fields): void {
    const { walk, isUpdated } = open;
    // A call that is over keeps its id, as a resume shows it again.
    for (const id of walk.isOfCalls ? [] : open.ids) {
      for (const inner of this.tasks.get(id)?.inside ?? []) this.close(inner, true);
      this.tasks.delete(id);
    }
    if (open.sharedCalls) this.close(open.sharedCalls, true);
    Object.assign(open, { ids: [], callers: [], sharedCalls: undefined });
    open.states.nextStep(isUpdated);
    const last = walk.steps.at(-1);
    // After an update, a task that paused or failed is run again as a new step.
    if (isUpdated && last?.tasks.every((task) => task.node === node && !task.wrote)) last.tasks.length = 0;
    else {
      const verdictsBefore = Array.isArray(state.__verdicts__) ? state.__verdicts__.length : undefined;
      const step = {
        walk,
        index: walk.steps.length,
        tasks: [],
        state: new Map(),
        followsUpdate: isUpdated,
        verdictsBefore,
      };
      walk.steps.push(step);
      this.steps.push(step);
    }
  }

  private endTask({ time, payload: { id, result, error, interrupts } }: DebugEvent): void {
    const running = this.tasks.get(textOf(id));
    if (running?.since === undefined) return;
    const { task, open, keys, inside, since } = running;
    running.since = undefined;
    task.seconds += (time - since) / 1000;
    // A pause before a node of a subgraph is no interrupt of the task around it.
    const isWaitingInside =
      inside.some(({ walk }) => walk.waiting.length > 0) && (!error || /Interrupt/.test(textOf(error)));
    task.isPaused = itemsOf(interrupts).length > 0 || (isEmpty(result) && isWaitingInside);
    task.error = error && !task.isPaused ? errorText(error) : undefined;
    if (task.error || task.isPaused || task.wrote) return;
    for (const inner of inside.splice(0)) this.close(inner, true);
    const written = writtenIn(result);
    task.returnsAll = keys.length > 1 && keys.every((key) => key in written || isReservedName(key));
    this.latest.keep(task, takeWrites(task, written, open.states));
    this.kept += Object.keys(written).length;
    // The value that an entrypoint returns is the end of its run.
    open.walk.hasEnded ||= '__end__' in written;
    noteVerdicts(open.walk, written);
  }
}
