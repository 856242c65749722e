// Builds the walks of one run from its events.
import { isReservedName } from '../model/pattern';
import type { DebugEvent, EndEvent, MessageEvent, RunEvent } from './events';
import { atMost, factOfTask, factsOf } from './facts';
import type { Step, Task, Walk } from './recording';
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
  /** The task that the walk is inside. */
  readonly owner?: OpenTask;
  /** LangGraph's number of the last step. */
  number: number;
  /** The ids of the last step's tasks. */
  ids: string[];
  /** Those that may call a `task()`. One that a `Send` gave a list is left out, as the next such would pass for its call. */
  callers: OpenTask[];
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

export class RunReader {
  readonly walks: Walk[] = [];
  readonly steps: Step[] = [];
  end: EndEvent | undefined;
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
    return (this.end !== undefined && !outer.walk.hasCheckpoints) || this.startsAgain(outer, event);
  }

  take(event: RunEvent): void {
    if (event.type === 'end') this.takeEnd(event);
    else if (event.type === 'message') this.takeMessage(event);
    else {
      this.end = undefined;
      const open = this.walkOf(event);
      if (event.type === 'task') this.startTask(open, event);
      else if (event.type === 'task_result') this.endTask(event);
      else this.takeCheckpoint(open, event.payload);
    }
  }

  finish(): void {
    for (const open of [...this.open.values()]) this.close(open);
  }

  /** Without a checkpointer there is no input event, and only a step number that does not rise shows a new start. */
  private startsAgain(open: OpenWalk, event: DebugEvent): boolean {
    const { type, step, payload } = event;
    const isDone = (): boolean => open.ids.every((id) => this.tasks.get(id)?.task.wrote);
    const isNewTask = type === 'task' && !this.tasks.has(textOf(payload.id));
    const isFirstAgain = isNewTask && step === open.number && !open.walk.hasCheckpoints && isDone();
    return open.walk.steps.length > 0 && (isInput(event) || (isNewTask && (step < open.number || isFirstAgain)));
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
    return this.begin(key, { subgraph, isResumed, isOfCalls: false }, this.innermostOf(namespace));
  }

  private innermostOf(namespace: readonly string[]): OpenTask | undefined {
    return this.tasks.get(taskIdsIn(namespace).findLast((id) => this.tasks.has(id)) ?? '');
  }

  private begin(key: string, facts: Pick<Walk, 'subgraph' | 'isResumed' | 'isOfCalls'>, owner?: OpenTask): OpenWalk {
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
      owner,
      number: -Infinity,
      ids: [],
      callers: [],
      next: [],
      isUpdated: false,
    };
    this.open.set(key, open);
    this.walks.push(walk);
    owner?.inside.push(open);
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
    this.end ??= { type: 'end', error: error && errorText(error) };
    const outer: Walk | undefined = this.walks[0];
    if (outer && !outer.hasCheckpoints && !this.end.error)
      outer.hasEnded = outer.steps.at(-1)?.tasks.every(({ wrote }) => wrote) === true;
  }

  private takeCheckpoint(open: OpenWalk, { metadata, next, values }: Fields): void {
    open.isUpdated ||= fieldsOf(metadata).source === 'update';
    open.next = itemsOf(next).map((name) => keyText(textOf(name)));
    Object.assign(open.walk, { hasCheckpoints: true, hasEnded: open.next.length === 0, waiting: open.next });
    noteVerdicts(open.walk, fieldsOf(values));
  }

  private takeMessage({ message, metadata }: MessageEvent): void {
    const task =
      this.innermostOf(textOf(metadata.langgraph_checkpoint_ns).split('|'))?.task ??
      this.steps.findLast(({ tasks }) => tasks.some(({ node }) => node === metadata.langgraph_node))?.tasks.at(-1);
    task?.tokens.addStreamed(message, Boolean(metadata.ls_model_type));
  }

  /** A `task()` shows as a task that is pushed, with a list of arguments, while its node is running. */
  private callerOf(open: OpenWalk, node: string, input: unknown): OpenTask | undefined {
    if (!Array.isArray(input) || open.next.includes(node)) return undefined;
    return open.callers.findLast(({ since }) => since !== undefined);
  }

  private startTask(outer: OpenWalk, { step: number, time, payload }: DebugEvent): void {
    const { input, triggers } = payload;
    const [id, node] = [textOf(payload.id), keyText(textOf(payload.name))];
    if (isReservedName(node)) return;
    const isPushed = itemsOf(triggers).includes('__pregel_push');
    const caller = isPushed && number === outer.number ? this.callerOf(outer, node, input) : undefined;
    const open = caller ? this.callsOf(caller) : outer;
    const state = isFields(input) && !isPushed ? input : {};
    Object.assign(open.walk, { hasEnded: false, waiting: [] });
    const known = this.tasks.get(id);
    // A task that paused or failed is run again under the same id.
    if (known && (caller || number === open.number)) {
      Object.assign(known.task, { error: undefined, isPaused: false });
      known.since = time;
    } else {
      if (caller || number !== open.number) this.startStep(open, node, state);
      const task: Task = { node, seconds: 0, tokens: new Tokens(this.messageIds, open.owner?.task.tokens) };
      if (caller) task.facts = [factOfTask('call', node, input)];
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

  private callsOf(caller: OpenTask): OpenWalk {
    const subgraph = [...caller.open.walk.subgraph, caller.task.node];
    return (
      caller.inside.find(({ walk }) => walk.isOfCalls) ??
      this.begin(`calls ${this.walks.length}`, { subgraph, isResumed: false, isOfCalls: true }, caller)
    );
  }

  private startStep(open: OpenWalk, node: string, state: Fields): void {
    const { walk, isUpdated } = open;
    // A call that is over keeps its id, as a resume shows it again.
    for (const id of walk.isOfCalls ? [] : open.ids) {
      for (const inner of this.tasks.get(id)?.inside ?? []) this.close(inner, true);
      this.tasks.delete(id);
    }
    Object.assign(open, { ids: [], callers: [] });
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
