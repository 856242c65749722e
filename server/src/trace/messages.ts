// Chat messages in a state, as LangChain writes them in either language, or as a provider's own client does.
import { type Fields, fieldsOf, isFields, itemsOf, jsonOf, textOf } from './values';

export interface ToolCall {
  readonly id?: string;
  readonly tool: string;
  /** As JSON, with the keys sorted. */
  readonly args: string;
}

export interface Message {
  readonly role: 'model' | 'tool' | 'person';
  readonly text: string;
  readonly calls: readonly ToolCall[];
  readonly fields: Fields;
}

const ROLES = [
  ['model', /^(ai|assistant|model)(message(chunk)?)?$/i],
  ['tool', /^(tool|function)(message(chunk)?)?$/i],
  ['person', /^(human|user|system|developer)(message(chunk)?)?$/i],
] as const;

/** JavaScript has a message's fields under `kwargs`, and its class at the end of `id`. */
export function messageFields(message: unknown): Fields {
  const fields = fieldsOf(message);
  return 'lc' in fields ? { ...fieldsOf(fields.kwargs), type: itemsOf(fields.id).at(-1) } : fields;
}

function contentText(content: unknown): string {
  if (!Array.isArray(content)) return textOf(content ?? '');
  // The calls and the thinking among a model's blocks are not what it said.
  const said = content.filter(
    (block) => !/^(tool_use|tool_call|thinking|reasoning)$/.test(textOf(fieldsOf(block).type)),
  );
  return said.length === 0 && content.length === 0
    ? '[]'
    : said.map((block) => textOf(fieldsOf(block).text ?? block)).join('\n');
}

export function argumentsText(args: unknown): string {
  return isFields(args)
    ? jsonOf(Object.fromEntries(Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))))
    : textOf(args ?? {});
}

function callOf(call: unknown): ToolCall {
  // As LangChain writes a call, or as OpenAI does.
  const { id, function: inner = call } = fieldsOf(call);
  const { name, args, arguments: written = args } = fieldsOf(inner);
  return { id: typeof id === 'string' ? id : undefined, tool: textOf(name), args: argumentsText(written) };
}

/** Undefined for a value that is no message. LangGraph also takes a pair of role and text for one. */
export function messageOf(value: unknown): Message | undefined {
  const isPair = Array.isArray(value) && value.length === 2 && typeof value[1] === 'string';
  const fields: Fields = isPair ? { role: value[0], content: value[1] } : messageFields(value);
  const kind = fields.role ?? fields.type;
  const role = typeof kind === 'string' ? ROLES.find(([, names]) => names.test(kind))?.[0] : undefined;
  if (!role || !('content' in fields || 'tool_calls' in fields)) return undefined;
  return { role, text: contentText(fields.content), calls: itemsOf(fields.tool_calls).map(callOf), fields };
}

/** The provider's word for a reply that stopped at the token limit, as `finish_reason: length`. */
export function cutOffReason({ fields }: Message): string | undefined {
  const metadata = { ...fieldsOf(fields.additional_kwargs), ...fields, ...fieldsOf(fields.response_metadata) };
  const reasons = Object.entries({ ...metadata, ...fieldsOf(metadata.incomplete_details) });
  const found = reasons.find(
    ([name, value]) => /reason$/i.test(name) && /^(length|max_(output_)?tokens|model_length)$/i.test(textOf(value)),
  );
  return found?.join(': ');
}

/** The items that a write adds to a list. A node may return the whole history, with its own at the end. */
export function addedItems(written: unknown, old: unknown): unknown[] {
  const [items, before] = [Array.isArray(written) ? written : [written], itemsOf(old)];
  const last = before.length - 1;
  return last >= 0 && last < items.length && jsonOf(items[last]) === jsonOf(before[last])
    ? items.slice(before.length)
    : items;
}
