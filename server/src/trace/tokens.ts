// Counts each model call's tokens once. A call may show in the messages stream, in the generated code's usage, in its
// node's result, in the results of the nodes around that, and in every later input.
import { messageFields } from './messages';
import { digestOf, fieldsOf, itemsOf, jsonOf } from './values';

/** Undefined for a message whose model reported nothing. */
function tokensIn(usage: unknown): number | undefined {
  const { total_tokens: total, input_tokens: input, output_tokens: output } = fieldsOf(usage);
  const count = total ?? (typeof input === 'number' && typeof output === 'number' ? input + output : undefined);
  return typeof count === 'number' && Number.isFinite(count) ? count : undefined;
}

export function sum(counts: readonly (number | undefined)[]): number | undefined {
  return counts.reduce((total, count) => (count === undefined ? total : (total ?? 0) + count), undefined);
}

/** The messages with a usage, in a value or a few levels inside it. */
function reportsIn(value: unknown, depth = 3): unknown[] {
  if (typeof value !== 'object' || value === null) return [];
  if (tokensIn(messageFields(value).usage_metadata) !== undefined) return [value];
  return depth === 0 ? [] : Object.values(value).flatMap((inner) => reportsIn(inner, depth - 1));
}

/** What one task spent. */
export class Tokens {
  private streamed: number | undefined;
  /** By the generated code, for the task and all inside it. */
  private counted: number | undefined;
  private returned: number | undefined;
  private inner: Tokens[] | undefined;
  /** The messages that tasks inside this one returned without an id. */
  private nameless: Set<string> | undefined;

  /** `met` has the ids of the run's messages so far. */
  constructor(
    private readonly met: Set<string>,
    private readonly outer?: Tokens,
  ) {
    if (outer) outer.inner ??= [];
    outer?.inner?.push(this);
  }

  /** With those of the tasks inside. Undefined if nothing reported any. */
  get total(): number | undefined {
    const inside = sum(this.inner?.map(({ total }) => total) ?? []);
    const seen = sum([this.streamed ?? this.returned, inside]);
    return this.counted === undefined ? seen : Math.max(this.counted, seen ?? 0);
  }

  /** The usages of a call's chunks add up. The stream also has the messages that nodes return, which are no calls. */
  addStreamed(message: unknown, isFromModel: boolean): void {
    const { usage_metadata: usage, type, id } = messageFields(message);
    if (!isFromModel && !/chunk/i.test(jsonOf(type))) {
      if (typeof id === 'string') this.addReturned(message);
      return;
    }
    if (typeof id === 'string') this.met.add(id);
    this.streamed = sum([this.streamed, tokensIn(usage)]);
  }

  /** From `__usage__`, which has the tokens by node. */
  addCounted(usage: unknown): void {
    this.counted = sum([this.counted, ...Object.values(fieldsOf(fieldsOf(usage).tokens)).map(tokensIn)]);
  }

  addReturned(value: unknown): void {
    const here = new Set<string>();
    for (const message of reportsIn(value)) {
      const { id, content, usage_metadata: usage } = messageFields(message);
      const print = digestOf(jsonOf([content, usage]));
      const isKnown = this.nameless?.has(print) || (typeof id === 'string' ? this.met.has(id) : here.has(print));
      if (!isKnown) this.returned = sum([this.returned, tokensIn(usage)]);
      if (typeof id === 'string') this.met.add(id);
      else {
        here.add(print);
        for (let outer = this.outer; outer; outer = outer.outer)
          outer.nameless = (outer.nameless ?? new Set()).add(print);
      }
    }
  }

  /** The messages that a run is given were paid for before it. */
  addGiven(state: unknown): void {
    for (const message of Object.values(fieldsOf(state)).flatMap(itemsOf)) {
      const { id, usage_metadata: usage } = messageFields(message);
      if (usage && typeof id === 'string') this.met.add(id);
    }
  }
}
