import { type ChunkLayout, splitIntoChunks } from './chunker';
import { checkSize, checkValueCount, type Limit, LimitPassed, MAX_VALUES } from './limits';
import { type Anchor, type LinkedChunk, link } from './link';
import { type AmbiguousKey, duplicateKey, parseChunk, type SyntaxFault } from './parse-chunk';
import { type Span, shifted } from './text';
import { keyName } from './tree';
import { isMap, setKey, type Value, type ValueMap } from './value';

/** One version of a file, read. It is never changed, so a scratch copy can share its chunks. */
export interface YamlDocument {
  readonly text: string;
  readonly value: Value;
  readonly faults: readonly SyntaxFault[];
  /** The chunks whose value is only a guess, in text order. */
  readonly damaged: readonly Span[];
  readonly ambiguousKeys: readonly AmbiguousKey[];
  /** Set when the input is too large to read; the document is then empty. */
  readonly passedLimit?: Limit;
  readonly chunks: readonly LinkedChunk[];
  readonly starts: readonly number[];
  /** How many chunks had to be parsed, as opposed to taken from the previous version. */
  readonly chunksParsed: number;
}

/** Never throws. The result depends on `text` alone; `previous` only saves work. */
export function parseDocument(text: string, previous?: YamlDocument): YamlDocument {
  try {
    checkSize(text);
    // The `yaml` package takes a lone CR for text; editors and the runtime take it for a line break.
    const source = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    return assemble(text, source, splitIntoChunks(source), previous?.chunks ?? []);
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    return {
      text,
      value: null,
      faults: [],
      damaged: [],
      ambiguousKeys: [],
      passedLimit: error.limit,
      chunks: [],
      starts: [],
      chunksParsed: 0,
    };
  }
}

/** For each chunk, the one of the previous version with the same text, or else its text. */
function matchChunks(
  source: string,
  { starts, kinds }: ChunkLayout,
  old: readonly LinkedChunk[],
): (LinkedChunk | string)[] {
  const count = starts.length;
  const matched = new Array<LinkedChunk | string>(count);
  const sourceOf = (i: number): string => source.slice(starts[i], starts[i + 1]);
  const take = (i: number, chunk: LinkedChunk | undefined): boolean => {
    if (chunk?.parsed.kind !== kinds[i] || chunk.parsed.source !== sourceOf(i)) return false;
    matched[i] = chunk;
    return true;
  };
  const shared = Math.min(count, old.length);
  let front = 0;
  while (front < shared && take(front, old[front])) front++;
  let back = 0;
  while (front + back < shared && take(count - 1 - back, old[old.length - 1 - back])) back++;

  const between = new Map(old.slice(front, old.length - back).map((chunk) => [chunk.parsed.source, chunk]));
  const fresh: string[] = [];
  for (let i = front; i < count - back; i++) {
    const text = sourceOf(i);
    if (take(i, between.get(text))) continue;
    matched[i] = text;
    fresh.push(text);
  }
  checkValueCount(fresh);
  return matched;
}

function assemble(text: string, source: string, layout: ChunkLayout, old: readonly LinkedChunk[]): YamlDocument {
  const { starts, kinds } = layout;
  const faults: SyntaxFault[] = [];
  const damaged: Span[] = [];
  const ambiguousKeys: AmbiguousKey[] = [];
  const anchors = new Map<string, Anchor>();
  const root: ValueMap = {};
  let list: Value[] = [];
  let repeatedKey = false;
  let size = 1;
  let chunksParsed = 0;

  const chunks = matchChunks(source, layout, old).map((match, i) => {
    const start = starts[i];
    if (typeof match === 'string') chunksParsed++;
    const chunk =
      typeof match === 'string'
        ? link(parseChunk(kinds[i], match), undefined, anchors)
        : link(match.parsed, match, anchors);
    size += kinds[i] === 'item' ? chunk.size : chunk.size - 1;
    if (size > MAX_VALUES) throw new LimitPassed('values');
    for (const fault of chunk.faults) faults.push(shifted(fault, start));
    for (const key of chunk.parsed.ambiguousKeys) ambiguousKeys.push(shifted(key, start));

    if (kinds[i] === 'item') {
      list.push(chunk.value);
    } else {
      const { tree } = chunk.parsed;
      list = [];
      repeatedKey = false;
      for (const [key, value] of kinds[i] === 'entry' && isMap(chunk.value) ? Object.entries(chunk.value) : []) {
        if (Object.hasOwn(root, key) && tree.kind === 'map') {
          repeatedKey = true;
          faults.push(shifted(duplicateKey(key, tree.keys.find((k) => keyName(k) === key) ?? tree), start));
        } else {
          setKey(root, key, kinds[i + 1] === 'item' ? list : value);
        }
      }
    }
    if (chunk.damaged || repeatedKey) damaged.push({ start, end: start + chunk.parsed.source.length });
    return chunk;
  });
  const value = kinds[0] === 'whole' ? chunks[0].value : root;
  return { text, value, faults, damaged, ambiguousKeys, chunks, starts, chunksParsed };
}
