// What is kept of a value in the state: enough to compare it, and to show it.
import { toBase64 } from '@exodus/bytes/base64.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { t } from '@vscode/l10n';
import { copied } from '../syntax/strings';
import { shortened, visible } from '../wording/names';
import { type Fields, fieldsOf, isFields, itemsOf } from './events';

export interface Brief {
  /** The same for equal values. */
  readonly digest: string;
  readonly text: string;
}

export interface ToolCall {
  readonly tool: string;
  readonly args: Brief;
}

const LONGEST_TEXT = 60;

/** A copy, because a slice of a string keeps the whole of it in memory. */
export function briefText(text: string, most = LONGEST_TEXT): string {
  return copied(visible(shortened(text, most)));
}

/** JavaScript has a message's fields under `kwargs`. */
function messageFields(message: unknown): Fields {
  const fields = fieldsOf(message);
  return 'lc' in fields ? fieldsOf(fields.kwargs) : fields;
}

function listText(items: readonly unknown[]): string {
  const last = items.at(-1);
  const [call] = toolCallsIn([last]);
  const shown = call ? `${call.tool}(${call.args.text})` : JSON.stringify(messageFields(last).content ?? last);
  return items.length === 1
    ? t('1 item: {shown}', { shown })
    : t('{count} items, the last {shown}', { count: items.length, shown });
}

export function briefOf(value: unknown): Brief {
  const json = JSON.stringify(value);
  if (json.length <= LONGEST_TEXT) return { digest: json, text: visible(json) };
  return {
    digest: toBase64(sha1(new TextEncoder().encode(json))),
    text: briefText(Array.isArray(value) ? listText(value) : json),
  };
}

function withSortedKeys(value: unknown): unknown {
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}

export function toolCallsIn(messages: readonly unknown[]): ToolCall[] {
  return messages.flatMap((message) =>
    itemsOf(messageFields(message).tool_calls).map((call) => {
      // As LangChain writes a call, or as OpenAI does.
      const { name, args = null, arguments: written = args } = fieldsOf(fieldsOf(call).function ?? call);
      return { tool: briefText(String(name)), args: briefOf(withSortedKeys(written)) };
    }),
  );
}

/** The items that a write adds. A node may return the whole history, with its own at the end. */
export function addedItems(written: unknown, old: unknown): unknown[] {
  const [items, before] = [Array.isArray(written) ? written : [written], itemsOf(old)];
  const last = before.length - 1;
  return last >= 0 && last < items.length && JSON.stringify(items[last]) === JSON.stringify(before[last])
    ? items.slice(before.length)
    : items;
}

/** False for what any reducer rightly makes nothing of: an empty value, zero, or a part of the old value. */
export function isNews(written: unknown, old: unknown): boolean {
  if (written === null || written === 0 || written === '') return false;
  const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  if (isFields(written) && !Array.isArray(old))
    return Object.entries(written).some(([key, value]) => !same(value, fieldsOf(old)[key]));
  if (!Array.isArray(old)) return Array.isArray(written) ? written.length > 0 : !same(written, old);
  // A reducer for messages gives each an id, and replaces by it.
  const identity = (item: unknown): string => JSON.stringify(messageFields(item).id ?? item);
  const known = new Set(old.map(identity));
  return [written].flat().some((item) => !known.has(identity(item)));
}
