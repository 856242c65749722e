// The state of one walk, put together from what its nodes saw. A node with an input schema sees only a part of it.
import { t } from '@vscode/l10n';
import { messageFields, messageOf } from './messages';
import type { Brief, Cell, State, Write } from './recording';
import {
  briefText,
  digestOf,
  type Fields,
  fieldsOf,
  isBookkeeping,
  isEmpty,
  isFields,
  jsonOf,
  keyText,
  LONGEST_TEXT,
} from './values';

/** How much is shown ahead of the first character that differs. */
const LEAD = 16;

function listText(items: readonly unknown[]): string {
  const message = messageOf(items.at(-1));
  const call = message?.calls[0];
  const shown = call ? `${call.tool}(${call.args})` : jsonOf(message?.text ?? items.at(-1));
  return items.length === 1
    ? t('1 item: {shown}', { shown })
    : t('{count} items, the last {shown}', { count: items.length, shown });
}

/** Two long texts from the place where they part. Undefined if their beginnings show that. */
function differenceOf(old: string, json: string): Brief['difference'] {
  let same = 0;
  while (same < json.length && old[same] === json[same]) same++;
  const from = (text: string): string => briefText(`…${text.slice(same - LEAD, same + LONGEST_TEXT).toWellFormed()}`);
  return same > LEAD && same < Math.max(old.length, json.length) ? [from(old), from(json)] : undefined;
}

function briefOf(value: unknown, old: Known | undefined): Brief {
  const json = jsonOf(value);
  const digest = digestOf(json);
  if (old?.cell.value?.digest === digest) return old.cell.value;
  const items = Array.isArray(value) ? value.length : undefined;
  const isLong = json.length > LONGEST_TEXT;
  const text = briefText(isLong && Array.isArray(value) ? listText(value) : json);
  // A list's text already shows that its length has changed.
  const isResized = Array.isArray(old?.value) && old.value.length !== items;
  const difference = isLong && old && !isResized ? differenceOf(jsonOf(old.value), json) : undefined;
  return { digest, text, items, difference };
}

/** A reducer for messages gives each an id, and replaces by it. */
const identityOf = (item: unknown): string => jsonOf(messageFields(item).id ?? item);

function relation(written: unknown, old: unknown): Write['asks'] {
  if (old === undefined || written === 0) return undefined;
  if (isEmpty(written)) return isEmpty(old) ? undefined : 'less';
  if (Array.isArray(old)) {
    const [known, items] = [new Set(old.map(identityOf)), new Set([written].flat().map(identityOf))];
    if ([...items].some((item) => !known.has(item))) return 'more';
    return items.size < known.size ? 'less' : undefined;
  }
  const differs = isFields(written)
    ? Object.entries(written).some(([key, value]) => jsonOf(value) !== jsonOf(fieldsOf(old)[key]))
    : jsonOf(written) !== jsonOf(old);
  return differs ? 'more' : undefined;
}

/** The last value that a node saw of a key. */
interface Known {
  readonly cell: Cell;
  readonly value: unknown;
}

export class States {
  private readonly cells = new Map<string, Cell>();
  private readonly known = new Map<string, Known>();
  /** The cells that this step has written. They are the state only from the next step on. */
  private readonly written = new Map<string, Cell>();

  /** The keys that some node has been given. */
  private readonly given = new Set<string>();

  nextStep(followsUpdate: boolean): void {
    for (const [key, cell] of this.written) this.cells.set(key, cell);
    this.written.clear();
    // What a node sees after an update says nothing of the writes before it.
    if (followsUpdate) for (const key of this.cells.keys()) this.cells.set(key, {});
  }

  see(input: Fields): State {
    for (const [name, value] of Object.entries(input)) {
      if (isBookkeeping(name)) continue;
      const key = keyText(name);
      const brief = briefOf(value, this.known.get(key));
      this.given.add(key);
      const current = this.cells.get(key);
      const cell = current && (current.value ?? brief) === brief ? current : {};
      cell.value = brief;
      this.cells.set(key, cell);
      this.known.set(key, { cell, value });
    }
    return new Map(this.cells);
  }

  /** A checkpoint also has the keys that no node is given. */
  seeStored(values: Fields): void {
    for (const [name, value] of Object.entries(values)) {
      const key = keyText(name);
      if (isBookkeeping(name) || this.given.has(key)) continue;
      const cell = this.written.get(key) ?? this.cells.get(key) ?? {};
      cell.value ??= briefOf(value, this.known.get(key));
      if (!this.written.has(key)) this.cells.set(key, cell);
      this.known.set(key, { cell, value });
    }
  }

  /** A key's value before this step. Undefined if no node has seen it since it was written. */
  valueBefore(name: string): unknown {
    const known = this.known.get(keyText(name));
    return known?.cell === this.cells.get(keyText(name)) ? known?.value : undefined;
  }

  write(name: string, parts: readonly unknown[]): Write {
    const key = keyText(name);
    const after = this.written.get(key) ?? {};
    if (!isBookkeeping(name)) this.written.set(key, after);
    const old = this.valueBefore(name);
    const asked = parts.map((part) => relation(part, old));
    return {
      value: briefOf(parts.length > 1 ? parts : parts[0], old === undefined ? undefined : this.known.get(key)),
      asks: asked.includes('more') ? 'more' : asked[0],
      before: this.cells.get(key),
      after,
    };
  }

  /** The last value that was seen of each key. */
  latest(): [string, unknown][] {
    return Array.from(this.known, ([key, { value }]) => [key, value]);
  }
}
