import { Composer, type CST, Lexer, Parser } from 'yaml';
import type { ChunkKind } from './chunker';
import { firstFault, type SyntaxFault } from './faults';
import { LimitPassed, MAX_DEPTH } from './limits';
import { lineEnd, skipTrivia } from './lines';
import { NONE } from './none';
import { lexemesWithFreeIndent, multilineValues } from './outdented';
import { copied } from './strings';
import type { Tree } from './tree';
import { type AmbiguousKey, emptyAt, TreeReader, TYPE_TAGS } from './tree-reader';
import { findUnportable, type Unportable } from './unportable';

export interface ParsedChunk {
  readonly kind: ChunkKind;
  readonly source: string;
  /** The map of an entry, the item itself, or the root of a whole file. */
  readonly tree: Tree;
  readonly faults: readonly SyntaxFault[];
  readonly ambiguousKeys: readonly AmbiguousKey[];
  readonly unportable: readonly Unportable[];
  readonly hasDecomposedText: boolean;
}

const OPTIONS = { schema: 'core', merge: false, resolveKnownTags: false, uniqueKeys: false } as const;
const OPTIONS_WITH_TAGS = { ...OPTIONS, customTags: TYPE_TAGS.map((tag) => ({ tag, resolve: String })) };

export function parseChunk(kind: ChunkKind, slice: string): ParsedChunk {
  const source = copied(slice);
  const strict = parseLexemes(kind, source, new Lexer().lex(source));
  const values = strict.faults.length > 0 ? multilineValues(source) : NONE;
  if (values.length === 0) return strict;
  // Indentation is ignored only on a second try, because it shows best where an unclosed quote was meant to end.
  const free = parseLexemes(kind, source, lexemesWithFreeIndent(source, values));
  return free.faults.length === 0 ? free : strict;
}

function parseLexemes(kind: ChunkKind, source: string, lexemes: Iterable<string>): ParsedChunk {
  const composer = new Composer(source.includes('!') ? OPTIONS_WITH_TAGS : OPTIONS);
  const [document, second] = withoutStackTraces(() => {
    const [first, next] = composer.compose(tokens(lexemes), true, source.length);
    return [first, next];
  });
  const reader = new TreeReader(source);
  let tree = reader.read(document.contents, 0);

  const unreadable = firstFault(source, tree, [
    ...document.errors,
    ...document.warnings.filter((w) => w.code === 'TAG_RESOLVE_FAILED'),
  ]);
  const faults = unreadable ? [unreadable] : reader.faults;
  if (kind === 'item' && tree.kind === 'list' && tree.values.length === 1) {
    tree = tree.values[0];
  } else if (kind === 'item' || (kind === 'entry' && (tree.kind !== 'map' || tree.flow))) {
    const start = skipTrivia(source, 0);
    if (!unreadable) faults.push({ start, end: lineEnd(source, start), cause: 'STRAY_LINE', message: '' });
    tree = emptyAt(start);
  }
  if (second) {
    const start = second.range[0];
    faults.push({ start, end: lineEnd(source, start), cause: 'SECOND_DOCUMENT', message: '' });
  }
  const unportable = faults.length > 0 ? NONE : [...reader.unportable, ...findUnportable(source, tree)];
  return {
    kind,
    source,
    tree,
    faults: orNone(faults),
    ambiguousKeys: orNone(reader.ambiguousKeys),
    unportable: orNone(unportable),
    hasDecomposedText: reader.hasDecomposedText,
  };
}

/** The `yaml` package makes an `Error` of each fault, and their stacks are a quarter of the time that broken text takes. */
function withoutStackTraces<T>(parse: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return parse();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function orNone<T>(list: readonly T[]): readonly T[] {
  return list.length > 0 ? list : NONE;
}

/** Stops at the depth limit, long before the composer's recursion could overflow the stack. */
function* tokens(lexemes: Iterable<string>): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of lexemes) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) throw new LimitPassed('depth');
  }
  yield* parser.end();
}
