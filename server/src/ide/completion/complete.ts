import type { Analysis } from '../../analysis/analysis';
import { stateUses } from '../../model/pattern';
import { allows, type Schema, schemaAt } from '../../model/schema';
import type { Edit } from '../../syntax/edits';
import { column, isBlank, lineBreakAt, lineStart } from '../../syntax/lines';
import { editsFor } from '../../syntax/patch/plan';
import { indented, printBlock, printFlow, printItem, printText } from '../../syntax/patch/print';
import { styleOf } from '../../syntax/patch/style';
import { type Span, touches } from '../../syntax/spans';
import { child, type Value, type ValueMap, valueAt } from '../../syntax/value';
import { descriptionOf } from '../../wording/schema';
import { templates } from '../templates';
import { type Context, contextsAt } from './context';
import { type Snippet, snippetsFor } from './snippets';
import { type Candidate, toolNames, valuesFor } from './values';

export interface Completion {
  readonly label: string;
  readonly kind: Candidate['kind'] | 'key' | 'snippet';
  readonly detail?: string;
  readonly documentation?: string;
  readonly span: Span;
  /** What the typed text is matched against. */
  readonly filter: string;
  /** Lines after the first carry their whole indentation. */
  readonly text: string;
  /** `text` with tab stops, if it has any. */
  readonly snippet?: string;
  readonly elsewhere: readonly Edit[];
  /** The completion is a key, and the cursor belongs where its value goes. */
  readonly continues?: boolean;
  /** Open the suggestions again afterwards. Set only if we have some, or VS Code would list the file's words. */
  readonly opensList?: boolean;
  /** The empty pair that the snippet ends in, with the cursor between. */
  readonly brackets?: string;
  readonly isWholePattern?: boolean;
}

type Draft = Omit<Completion, 'span' | 'filter' | 'elsewhere'> & { readonly elsewhere?: readonly Edit[] };

const MOST_OFFERED = 200;
const QUOTES: Partial<Record<Context['quote'], string>> = { single: "'", double: '"' };

/** The completions, best first. `complete` is false if the list must be asked for again as more is typed. */
export function completions(analysis: Analysis, offset: number): { items: Completion[]; complete: boolean } {
  let complete = true;
  const items = contextsAt(analysis.document, offset).flatMap((context) => {
    const fewest = <T>(all: T[], nameOf: (item: T) => string): T[] => {
      if (all.length <= MOST_OFFERED) return all;
      complete = false;
      const typed = context.typed.toLowerCase();
      return all.filter((item) => nameOf(item).toLowerCase().includes(typed)).slice(0, MOST_OFFERED);
    };
    const values = context.wants === 'value' ? fewest(valuesFor(analysis, context), ({ value }) => String(value)) : [];
    const keys = context.wants === 'key' ? fewest(absentKeys(analysis, context), ([key]) => key) : [];
    const drafts = [
      ...values.map((value) => valueDraft(value, context)),
      ...keys.map(([key, schema]) => keyDraft(analysis, key, schema, context)),
      ...snippetDrafts(analysis, context),
      ...templateDrafts(analysis, context),
    ];
    // In an empty file whole patterns come first, or the keys would push them out of sight.
    if (isBlank(analysis.document.text))
      drafts.sort((a, b) => Number(b.isWholePattern ?? false) - Number(a.isWholePattern ?? false));
    return drafts.map((draft) => placed(draft, context));
  });
  return { items, complete };
}

/** Whole patterns for an empty file. The review loop is left out, as it is among the snippets, with tab stops. */
function templateDrafts({ document: { text } }: Analysis, { wants, path, span }: Context): Draft[] {
  if (wants !== 'key' || path.length > 0 || !isBlank(text.slice(0, span.start) + text.slice(span.end))) return [];
  return templates()
    .slice(1)
    .map(({ id, summary, text: whole }) => ({
      label: id.replaceAll('_', ' '),
      kind: 'snippet',
      detail: summary,
      text: whole.replaceAll('\n', lineBreakAt(text, span.start)),
      isWholePattern: true,
    }));
}

function placed(draft: Draft, { span, lead, missing, quote }: Context): Completion {
  const here = missing.filter((edit) => touches(edit, span));
  const closing = here.map((edit) => edit.text).join('');
  const around = (text: string): string => lead + text + closing;
  const endStop = closing && draft.continues ? `${escapeSnippet(draft.text)}$0` : undefined;
  const snippet = draft.snippet ?? endStop;
  return {
    ...draft,
    span,
    filter: (QUOTES[quote] ?? '') + draft.label,
    text: around(draft.text),
    snippet: snippet && around(snippet),
    elsewhere: [...(draft.elsewhere ?? []), ...missing.filter((edit) => !here.includes(edit))],
  };
}

function escapeSnippet(text: string): string {
  return text.replace(/[$\\]/g, '\\$&');
}

function valueDraft({ value, kind, detail }: Candidate, { quote, scratch }: Context): Draft {
  const label = String(value);
  if (typeof value !== 'string' || quote === 'block') return { label, kind, detail, text: label };
  const wanted = quote === 'plain' && (kind === 'condition' || styleOf(scratch).json) ? 'double' : quote;
  return { label, kind, detail, text: printText(value, wanted) };
}

/** The keys that the map at the cursor does not have yet, the required ones first. */
function absentKeys({ pattern }: Analysis, { path, scratch, isAlone, blockBelow }: Context): [string, Schema][] {
  const schema = schemaAt(path);
  const map = valueAt(scratch.value, path);
  const open = schema?.additionalProperties;
  const names = !open
    ? []
    : path[0] === 'state_schema'
      ? [...new Set(stateUses(pattern).map(({ name }) => name))]
      : toolNames(pattern);
  const known = open ? names.map((name): [string, Schema] => [name, open]) : Object.entries(schema?.properties ?? {});
  const isNeeded = (key: string): boolean =>
    schema?.required?.includes(key) === true || (key === 'judge' && child(map, 'kind') === 'judge');
  // In an empty item, someone who types `judge` wants the snippet of that name, and not the key.
  const mayBeJudge = !isAlone && child(map, 'kind') !== 'llm';
  const absent = known.filter(
    ([key]) => child(map, key) === undefined && ((key !== 'judge' && key !== 'x-stop') || mayBeJudge),
  );
  if (blockBelow)
    return absent.filter(([, inner]) =>
      allows(inner, blockBelow === 'map' ? 'object' : blockBelow === 'list' ? 'array' : 'string'),
    );
  return [...absent.filter(([key]) => isNeeded(key)), ...absent.filter(([key]) => !isNeeded(key))];
}

function keyDraft(analysis: Analysis, key: string, schema: Schema, context: Context): Draft {
  const { scratch, path, span, quote, inFlow, hasColon, blockBelow, lead } = context;
  const style = styleOf(scratch);
  const name = printText(key, style.json ? 'double' : quote);
  const about = { label: key, kind: 'key', documentation: descriptionOf(schema) } as const;
  if (hasColon || blockBelow) return { ...about, text: hasColon ? name : `${name}:` };
  const isMap = allows(schema, 'object');
  const holdsMaps = allows(schema.items, 'object');
  if (!inFlow && (isMap || holdsMaps)) {
    const indent = column(scratch.text, span.start) + lead.length + (isMap ? style.toKey : style.toDash);
    const opening = `${lineBreakAt(scratch.text, span.start)}${' '.repeat(indent)}${holdsMaps ? '-'.padEnd(style.dashWidth) : ''}`;
    return { ...about, text: `${name}:${opening}`, continues: true, opensList: true };
  }
  if (!isMap && !schema.items) {
    const opensList = valuesFor(analysis, { ...context, path: [...path, key] }).length > 0;
    return { ...about, text: `${name}: `, continues: true, opensList };
  }
  const [open, close] = isMap ? '{}' : '[]';
  return {
    ...about,
    text: `${name}: ${open}${close}`,
    snippet: `${escapeSnippet(name)}: ${open}$0${close}`,
    brackets: open + close,
    continues: true,
  };
}

function snippetDrafts(analysis: Analysis, context: Context): Draft[] {
  const { wants, path, inFlow, isAlone, hasColon, span, lead, quote } = context;
  const { document } = analysis;
  const isRoot = wants === 'key' && path.length === 0 && !inFlow;
  const startsItem =
    wants === 'item' ? path.length === 1 : path.length === 2 && (wants === 'key' ? isAlone && !inFlow : inFlow);
  if (hasColon || context.blockBelow || quote !== 'plain' || !(isRoot || startsItem)) return [];

  const style = styleOf(context.scratch);
  const line = document.text.slice(lineStart(document.text, span.start), span.start) + lead;
  const dash = /- +$/.exec(line)?.[0] ?? '';
  if (wants === 'key' && !isRoot && !dash) return [];
  const print = (content: Snippet['content']): string => {
    const items: readonly Value[] = Array.isArray(content) ? content : [];
    if (inFlow) return items.map((item) => printFlow(item, style)).join(', ');
    const lines = isRoot
      ? printBlock(content as ValueMap, style)
      : items.flatMap((item) => printItem(item, { ...style, dashWidth: dash.length || style.dashWidth }));
    return indented(lines, line.length - dash.length)
      .join(lineBreakAt(document.text, span.start))
      .slice(line.length);
  };
  return snippetsFor(analysis, context.scratch.value, isRoot ? undefined : String(path[0])).flatMap(
    ({ label, detail, content, stops, isWholePattern, elsewhere: changes = [] }) => {
      const elsewhere = changes.flatMap((change) => editsFor(document, change));
      // Where the edges would be added at the very place that is being typed, they follow the snippet's own text.
      const following = elsewhere.filter(
        ({ start, end }) => start <= span.end && document.text.slice(end, span.start).trim() === '',
      );
      if (following.some((edit) => edit.start !== edit.end)) return [];
      const text = print(content) + following.map((edit) => edit.text).join('');
      const stop = new RegExp(`(?<![\\w.])(?:${stops.join('|')})(?![\\w:])`, 'g');
      const snippet =
        stops.length > 0
          ? escapeSnippet(text).replace(stop, (word) => `\${${stops.indexOf(word) + 1}:${word}}`)
          : undefined;
      return [
        {
          label,
          kind: 'snippet',
          detail,
          text,
          snippet,
          isWholePattern,
          elsewhere: elsewhere.filter((edit) => !following.includes(edit)),
        },
      ];
    },
  );
}
