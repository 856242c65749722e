import { type ChunkKind, type ChunkLayout, type EarlierVersion, NO_CHUNKS, splitIntoChunks } from './chunker';
import { duplicateKey, type SyntaxFault } from './faults';
import { checkSize, type Limit, LimitPassed, measure, Tally } from './limits';
import { type Anchor, type LinkedChunk, link } from './link';
import { NONE } from './none';
import { parseChunk } from './parse-chunk';
import { Skimmer } from './skim';
import { binarySearch, type Span, shifted } from './spans';
import { withSplitValuesJoined } from './split-values';
import { keyName } from './tree';
import type { AmbiguousKey } from './tree-reader';
import type { Unportable } from './unportable';
import { isMap, setKey, type Value, type ValueMap } from './value';

/** One version of a file, read. It is never changed, so other versions can share its chunks. */
export interface YamlDocument {
  readonly text: string;
  readonly value: Value;
  readonly faults: readonly SyntaxFault[];
  /** The chunks whose value is only a guess, in text order. */
  readonly damaged: readonly Span[];
  readonly ambiguousKeys: readonly AmbiguousKey[];
  readonly unportable: readonly Unportable[];
  readonly hasDecomposedText: boolean;
  /** Set when the input is too large to read; the document is then empty. */
  readonly passedLimit?: Limit;
  readonly chunks: readonly LinkedChunk[];
  readonly layout: ChunkLayout;
  /** How many chunks had to be parsed, as opposed to taken from the previous version. */
  readonly chunksParsed: number;
}

/** Never throws. The result depends on `text` alone; `previous` is used only as a cache. */
export function parseDocument(text: string, previous?: YamlDocument): YamlDocument {
  try {
    checkSize(text);
    // The `yaml` package takes a lone CR for text; editors and the runtime take it for a line break.
    const source = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    return assemble(text, source, splitIntoChunks(source, previous && comparedWith(previous, text)), previous);
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    return {
      text,
      value: null,
      faults: [],
      damaged: [],
      ambiguousKeys: [],
      unportable: [],
      hasDecomposedText: false,
      passedLimit: error.limit,
      chunks: [],
      layout: NO_CHUNKS,
      chunksParsed: 0,
    };
  }
}

/** The greatest length for which `isSame` holds. A few comparisons of slices are far quicker than a loop over characters. */
function commonLength(most: number, isSame: (length: number) => boolean): number {
  return binarySearch(most + 1, (length) => (isSame(length) ? 0 : 1), 0);
}

function comparedWith({ text: before, layout }: YamlDocument, text: string): EarlierVersion {
  const shortest = Math.min(text.length, before.length);
  const head = commonLength(shortest, (length) => text.slice(0, length) === before.slice(0, length));
  const tail = commonLength(
    shortest - head,
    (length) => text.slice(text.length - length) === before.slice(before.length - length),
  );
  // What follows a CR decides whether it is a line break of its own.
  return { layout, head: Math.max(0, head - 1), tail, growth: text.length - before.length };
}

/** Less text than this is parsed within a second anyway. */
const WORTH_SKIMMING = 200_000;

/** Refuses a large text that passes a limit, without first parsing it up to that point. */
function checkLimitsQuickly(chunks: readonly (LinkedChunk | string)[], kinds: readonly ChunkKind[]): void {
  const length = chunks.reduce((sum, chunk) => sum + (typeof chunk === 'string' ? chunk.length : 0), 0);
  if (length < WORTH_SKIMMING) return;
  const skimmer = new Skimmer();
  const tally = new Tally();
  chunks.forEach((chunk, i) => {
    const size = typeof chunk === 'string' ? measure(skimmer.skim(chunk), kinds[i] === 'item' ? 2 : 1) : chunk.size;
    // The list around an item, and the map around an entry, are shared by many chunks.
    tally.add(size.values - 1, size.text);
  });
}

/** For each chunk, the one of the previous version with the same text, or else its text. */
function matchChunks(
  source: string,
  { starts, kinds, keptFirst: front, keptLast: back }: ChunkLayout,
  old: readonly LinkedChunk[],
): (LinkedChunk | string)[] {
  const between = new Map(old.slice(front, old.length - back).map((chunk) => [chunk.parsed.source, chunk]));
  const middle = starts.slice(front, starts.length - back).map((start, i) => {
    const own = source.slice(start, starts[front + i + 1]);
    const moved = between.get(own);
    return moved?.parsed.kind === kinds[front + i] ? moved : own;
  });
  checkLimitsQuickly(middle, kinds.slice(front, front + middle.length));
  return ([] as (LinkedChunk | string)[]).concat(old.slice(0, front), middle, old.slice(old.length - back));
}

function assemble(text: string, source: string, layout: ChunkLayout, previous?: YamlDocument): YamlDocument {
  const { starts, kinds } = layout;
  const faults: SyntaxFault[] = [];
  const damaged: Span[] = [];
  const ambiguousKeys: AmbiguousKey[] = [];
  const unportable: Unportable[] = [];
  let hasDecomposedText = false;
  const anchors = new Map<string, Anchor>();
  const root: ValueMap = {};
  let list: Value[] = [];
  let repeatedKey = false;
  const tally = new Tally();
  tally.add(1, 0);
  let chunksParsed = 0;

  const chunks = matchChunks(source, layout, previous?.chunks ?? []).map((match, i) => {
    const start = starts[i];
    if (typeof match === 'string') chunksParsed++;
    const chunk =
      typeof match === 'string'
        ? link(parseChunk(kinds[i], match), undefined, anchors)
        : link(match.parsed, match, anchors);
    // The map around an entry is the root, which is counted once.
    tally.add(chunk.size.values - (kinds[i] === 'item' ? 0 : 1), chunk.size.text);
    // This runs for each chunk at each keystroke, and nearly all chunks have nothing to report.
    if (chunk.faults !== NONE) for (const fault of chunk.faults) faults.push(shifted(fault, start));
    const { parsed } = chunk;
    if (parsed.ambiguousKeys !== NONE || parsed.unportable !== NONE) {
      for (const key of chunk.parsed.ambiguousKeys) ambiguousKeys.push(shifted(key, start));
      for (const spot of chunk.parsed.unportable)
        unportable.push({ ...shifted(spot, start), edits: spot.edits.map((edit) => shifted(edit, start)) });
    }
    hasDecomposedText ||= parsed.hasDecomposedText;

    if (kinds[i] === 'item') {
      list.push(chunk.value);
    } else {
      const { tree } = chunk.parsed;
      list = [];
      repeatedKey = false;
      for (const [key, value] of kinds[i] === 'entry' && isMap(chunk.value) ? Object.entries(chunk.value) : []) {
        // The parser reads a stray bracket as an entry with an empty key.
        if (key === '' && chunk.damaged) continue;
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
  const errors = withSplitValuesJoined(source, layout, { faults, damaged });
  return { text, value, ...errors, ambiguousKeys, unportable, hasDecomposedText, chunks, layout, chunksParsed };
}
