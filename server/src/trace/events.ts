// One event of a recording, in any of the forms that LangGraph's streams take.
import { type Fields, fieldsOf, isFields, itemsOf, textOf } from './values';

export interface DebugEvent {
  /** `node:task-id` for each parent graph around the event. */
  readonly namespace: readonly string[];
  readonly type: 'task' | 'task_result' | 'checkpoint';
  readonly step: number;
  /** In milliseconds. NaN if the event has no timestamp. */
  readonly time: number;
  readonly payload: Fields;
}

/** A model's answer, or a chunk of one, from the `messages` stream. */
export interface MessageEvent {
  readonly type: 'message';
  readonly message: unknown;
  readonly metadata: Fields;
}

/** What the manual's recipes write when the stream is over: LangGraph has no event for that. */
export interface EndEvent {
  readonly type: 'end';
  readonly error?: string;
}

export type RunEvent = DebugEvent | MessageEvent | EndEvent;

function messageIn(data: unknown): MessageEvent | undefined {
  const [message, metadata] = itemsOf(data);
  return isFields(metadata) && 'langgraph_node' in metadata ? { type: 'message', message, metadata } : undefined;
}

/** Subgraphs and several modes wrap an event in a list, and version 2 in `{type, ns, data}`. */
export function eventIn(data: unknown): RunEvent | undefined {
  const outer = fieldsOf(data);
  if (outer.type === 'end' && 'error' in outer)
    return { type: 'end', error: outer.error ? textOf(outer.error) : undefined };
  const isWrapped = Array.isArray(data) && [data[0]].flat().every((part) => typeof part === 'string');
  const [namespace, inner] = isWrapped ? [data[0], data.at(-1)] : 'ns' in outer ? [outer.ns, outer.data] : [[], data];
  const { type, step, timestamp, payload } = fieldsOf(inner);
  const isKnown = type === 'task' || type === 'task_result' || type === 'checkpoint';
  return isKnown && typeof step === 'number' && isFields(payload)
    ? { namespace: itemsOf(namespace).map(textOf), type, step, time: Date.parse(textOf(timestamp)), payload }
    : messageIn(inner);
}
