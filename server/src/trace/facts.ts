// Takes what a node wrote apart, into the pieces that are compared from round to round.
import { copied } from '../syntax/strings';
import { addedItems, argumentsText, cutOffReason, type Message, messageOf } from './messages';
import { withoutNoise, withoutStamps } from './noise';
import { digestOf, fieldsOf, isBookkeeping, isEmpty, isFields, itemsOf, keyText, textOf } from './values';

export interface Fact {
  /** A `reply` is a model's text, a `prompt` is said to it, and a `cut` is a reply's stop at the token limit. */
  readonly kind: 'value' | 'reply' | 'prompt' | 'call' | 'result' | 'cut';
  /** The path in the state, as `job.status`. For a call or a result, the tool; empty if a result does not name it. */
  readonly name: string;
  /** The state key that it was written to. */
  readonly key: string;
  readonly type: 'text' | 'number' | 'flag' | 'list' | 'empty';
  /** Of a long text, its start and its end. */
  readonly text: string;
  readonly isClipped: boolean;
  /** Digests of the whole text, as it is and without ids, times and counters. */
  readonly exact: string;
  readonly plain: string;
  /** For a list, its length. */
  readonly items?: number;
  /** The id of the tool call. */
  readonly call?: string;
  /** A tool says that it failed, or a reply that was cut off cannot be used. */
  readonly isError?: boolean;
}

export const MOST_FACTS = 200;
const DEEPEST = 4;
const [HEAD, TAIL] = [1500, 2500];

function typeOf(value: unknown): Fact['type'] {
  if (isEmpty(value)) return 'empty';
  if (typeof value === 'number') return 'number';
  return typeof value === 'boolean' ? 'flag' : Array.isArray(value) ? 'list' : 'text';
}

function factOf(kind: Fact['kind'], key: string, name: string, value: unknown, more?: Partial<Fact>): Fact {
  const whole = textOf(value);
  const text = whole.length > HEAD + TAIL ? copied(`${whole.slice(0, HEAD)}\n…\n${whole.slice(-TAIL)}`) : whole;
  // An id among a call's arguments says what the call is about.
  const plain = kind === 'call' ? withoutStamps(whole) : typeof value === 'number' ? whole : withoutNoise(whole);
  const exact = digestOf(whole);
  return {
    kind,
    key,
    name: keyText(name),
    type: typeOf(value),
    text,
    isClipped: text !== whole,
    exact,
    plain: plain === whole ? exact : digestOf(plain),
    items: Array.isArray(value) ? value.length : undefined,
    ...more,
  };
}

function* factsOfMessage(key: string, message: Message): Generator<Fact> {
  const { role, text, calls, fields } = message;
  if (role === 'tool') {
    const more = { call: keyText(textOf(fields.tool_call_id)), isError: fields.status === 'error' };
    yield factOf('result', key, textOf(fields.name ?? ''), text, more);
    return;
  }
  for (const { id, tool, args } of calls) yield factOf('call', key, tool, args, { call: id && keyText(id) });
  const invalid = itemsOf(fields.invalid_tool_calls);
  const cut = cutOffReason(message);
  if (cut) yield factOf('cut', key, key, cut, { isError: invalid.length + calls.length > 0 || text === '' });
  // A worker's report is often passed on as a person's message that bears its name.
  const kind = role === 'model' || (typeof fields.name === 'string' && fields.name !== '') ? 'reply' : 'prompt';
  // A remark beside a tool call is not what the reply does.
  if (calls.length === 0) yield factOf(kind, key, key, text === '[]' ? '' : text);
}

function* factsOfValue(key: string, path: string, value: unknown, old: unknown, depth: number): Generator<Fact> {
  const isChat = Array.isArray(value) && value.some(messageOf);
  if (isChat || messageOf(value)) {
    for (const item of isChat ? addedItems(value, old) : [value]) {
      const message = messageOf(item);
      if (message) yield* factsOfMessage(key, message);
    }
  } else if (isFields(value) && !isEmpty(value) && depth < DEEPEST && Object.keys(value).length <= MOST_FACTS / 4) {
    for (const [name, inner] of Object.entries(value))
      yield* factsOfValue(key, `${path}.${name}`, inner, fieldsOf(old)[name], depth + 1);
  } else {
    const added = Array.isArray(value) ? addedItems(value, old) : [];
    yield factOf('value', key, path, added.length > 0 ? added : value, { items: itemsOf(value).length });
  }
}

/** `old` is the key's value before the write. */
export function* factsOf(key: string, written: unknown, old: unknown): Generator<Fact> {
  if (key === '__verdicts__') {
    const { reason, score } = fieldsOf(itemsOf(written).at(-1));
    for (const [name, value] of Object.entries({ reason, score }))
      if (!isEmpty(value)) yield factOf('value', key, name, value);
  } else if (key === '__material__') {
    for (const { tool, args, text } of itemsOf(written).map(fieldsOf))
      if (typeof tool !== 'string') yield factOf('reply', key, key, text);
      else yield* [factOf('call', key, tool, argumentsText(args)), factOf('result', key, tool, text)];
  } else if (!isBookkeeping(key)) yield* factsOfValue(keyText(key), key, written, old, 0);
}

/** A `task()` is compared as a tool is: by its arguments and what it returns. */
export function factOfTask(kind: 'call' | 'result', task: string, value: unknown): Fact {
  return factOf(kind, '', task, value);
}

/** The first facts, up to the most that one task keeps. */
export function atMost(facts: Iterable<Fact>): Fact[] {
  const kept: Fact[] = [];
  for (const fact of facts) if (kept.push(fact) === MOST_FACTS) break;
  return kept;
}
