// What is kept of a task's result: its writes, the facts in them, a judge's verdict, or an error.
import { atMost, type Fact, factOfTask, factsOf } from './facts';
import { addedItems } from './messages';
import type { RecordedVerdict, Task, Walk, Write } from './recording';
import type { States } from './states';
import { briefText, digestOf, type Fields, fieldsOf, itemsOf, jsonOf, keyText, textOf } from './values';

const LONGEST_REASON = 300;
/** In characters, over the facts of the latest tasks. Each fact also counts for what it takes to hold it. */
const [MOST_COMPARED, FACT_SIZE] = [4_000_000, 400];
const NO_WRITES: ReadonlyMap<string, Write> = new Map();

export function errorText(error: unknown): string {
  return briefText(textOf(fieldsOf(error).message ?? error).split('\n')[0], LONGEST_REASON);
}

function verdictOf(written: unknown): RecordedVerdict {
  const { judge, count, route, score, reason, forced, stopped } = fieldsOf(written);
  return {
    judge: textOf(judge),
    count: typeof count === 'number' ? count : undefined,
    route: textOf(route),
    score: typeof score === 'number' ? score : undefined,
    reason: reason ? briefText(textOf(reason), LONGEST_REASON) : undefined,
    digest: reason ? digestOf(jsonOf([route, reason])) : undefined,
    forced: forced === true,
    stopped: typeof stopped === 'string' ? stopped : undefined,
  };
}

export function noteVerdicts(walk: Walk, { __verdicts__: verdicts }: Fields): void {
  if (!Array.isArray(verdicts)) return;
  // Of the verdicts already known, only the last can have been replaced.
  const same = Math.max(0, Math.min(walk.verdicts.length, verdicts.length) - 1);
  walk.verdicts = [...walk.verdicts.slice(0, same), ...verdicts.slice(same).map(verdictOf)];
}

/** Older versions of LangGraph give a result as a list of pairs. */
export function writtenIn(result: unknown): Fields {
  return Array.isArray(result)
    ? Object.fromEntries(result.map(itemsOf).map(([key, value]) => [textOf(key), value]))
    : fieldsOf(result);
}

/** Notes the writes and their tokens on the task, and returns all its facts. */
export function takeWrites(task: Task, written: Fields, states: States): Fact[] {
  const writes = new Map<string, Write>();
  const facts = [...(task.facts ?? [])];
  const added: unknown[] = [];
  for (const [key, value] of Object.entries(written)) {
    const { $writes: several } = fieldsOf(value);
    const [parts, old] = [Array.isArray(several) ? several : [value ?? null], states.valueBefore(key)];
    for (const part of parts) {
      facts.push(...(key === '__return__' ? [factOfTask('result', task.node, part)] : atMost(factsOf(key, part, old))));
      added.push(addedItems(part, old));
      if (key === '__usage__') task.tokens.addCounted(part);
    }
    writes.set(keyText(key), states.write(key, parts));
  }
  task.tokens.addReturned(added);
  task.wrote = writes.size > 0 ? writes : NO_WRITES;
  return atMost(facts);
}

const sizeOf = (facts: readonly Fact[] = []): number =>
  facts.reduce((sum, { text }) => sum + text.length + FACT_SIZE, 0);

/** Takes the facts from the oldest tasks, so that those of a long run fit in memory. */
export class LatestFacts {
  private readonly tasks: Task[] = [];
  private oldest = 0;
  private size = 0;

  keep(task: Task, facts: readonly Fact[]): void {
    task.facts = facts;
    this.tasks.push(task);
    this.size += sizeOf(facts);
    while (this.size > MOST_COMPARED) {
      const dropped = this.tasks[this.oldest++];
      this.size -= sizeOf(dropped.facts);
      dropped.facts = undefined;
    }
  }
}
