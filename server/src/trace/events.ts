// One line of a recording, in any of the forms that LangGraph's debug stream takes.
export type Fields = Record<string, unknown>;

export interface DebugEvent {
  /** `node:task-id` for each parent graph around the event. */
  readonly namespace: readonly string[];
  readonly type: 'task' | 'task_result' | 'checkpoint';
  readonly step: number;
  readonly payload: Fields;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Python writes NaN and Infinity bare, which JSON does not allow. Undefined for a line that is no JSON. */
export function parseLine(line: string): unknown {
  const quotedIfBare = (word: string): string => (word[0] === '"' ? word : `"${word}"`);
  const mayHaveBare = /[ :,[](?:NaN|-?Infinity)[,\]}]/.test(line);
  try {
    return JSON.parse(mayHaveBare ? line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g, quotedIfBare) : line);
  } catch {
    return undefined;
  }
}

/** Subgraphs and several modes wrap an event in a list, and version 2 in `{type, ns, data}`. */
export function eventIn(data: unknown): DebugEvent | undefined {
  const outer = fieldsOf(data);
  const [namespace, inner] =
    Array.isArray(data) && !isFields(data[0])
      ? [data[0], data.at(-1)]
      : 'ns' in outer
        ? [outer.ns, outer.data]
        : [[], data];
  const { type, step, payload } = fieldsOf(inner);
  const isKnown = type === 'task' || type === 'task_result' || type === 'checkpoint';
  return isKnown && typeof step === 'number' && isFields(payload)
    ? { namespace: itemsOf(namespace).map(String), type, step, payload }
    : undefined;
}
