import type { ErrorCode, YAMLError } from 'yaml';
import { lineEnd, skipTrivia } from './lines';
import { YamlNode } from './node';
import { oddSpaces } from './spaces';
import { contains, type Span } from './spans';
import { isClosed } from './tokens';
import type { Tree } from './tree';

/** The `yaml` package's error codes, and ours. */
export type SyntaxCause =
  | ErrorCode
  | 'BAD_MERGE'
  | 'CIRCULAR_ALIAS'
  | 'COLLECTION_KEY'
  | 'ESCAPED_QUOTE'
  | 'MERGE_CONFLICT'
  | `NO_${Uppercase<TagType>}`
  | 'ODD_SPACE'
  | 'SECOND_DOCUMENT'
  | 'SPLIT_VALUE'
  | 'STRAY_LINE'
  | 'UNCLOSED_QUOTE'
  | 'UNDEFINED_ALIAS'
  | 'UNPRINTABLE';

export type TagType = 'int' | 'float' | 'bool';

export interface SyntaxFault extends Span {
  readonly cause: SyntaxCause;
  readonly message: string;
  /** For `SPLIT_VALUE`: the whole value. */
  readonly value?: Span;
}

export const UNPRINTABLE = /[^\t\n\r\x20-\x7E\x85\xA0-\uFFFD]/;

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: .*)?$/m;

export function duplicateKey(name: string, span: Span): SyntaxFault {
  return { start: span.start, end: span.end, cause: 'DUPLICATE_KEY', message: name };
}

/** The parser names a tab only on some lines; on others it complains of what comes after. */
function indentingTab(source: string, tree: Tree): SyntaxFault | undefined {
  const blocks = [...new YamlNode(tree, 0).descendants()].filter(({ style }) => style === 'block');
  for (const { 0: indent, index } of source.matchAll(/^ *\t(?![ \t]*(?:#|$))/gm)) {
    const start = index + indent.length - 1;
    if (!blocks.some((block) => contains(block, start)))
      return { start, end: start + 1, cause: 'TAB_AS_INDENT', message: '' };
  }
  return undefined;
}

/** Marks an unclosed quote where it opens. The parser complains where it ends, or not at all after an escaped quote. */
function unclosedQuote(source: string, tree: Tree, errors: readonly YAMLError[]): SyntaxFault | undefined {
  if (errors.length === 0 && !source.includes('\\"') && !source.includes("''")) return undefined;
  const errorAt = new Set(errors.map(({ pos }) => pos[0]));
  for (const { style, start, end } of new YamlNode(tree, 0).descendants()) {
    if (style !== 'single' && style !== 'double') continue;
    const quote = source[start];
    const runsOn = errorAt.has(end) && lineEnd(source, start, end) < end;
    if (isClosed(source.slice(start, end)) && !runsOn) continue;
    const line = { start, end: lineEnd(source, start) };
    const looksClosed = source
      .slice(start + 1, line.end)
      .trimEnd()
      .endsWith(quote);
    return { ...line, cause: looksClosed ? 'ESCAPED_QUOTE' : 'UNCLOSED_QUOTE', message: quote };
  }
  return undefined;
}

/** The one fault that best explains why a chunk cannot be read. Later errors are mostly caused by the first. */
export function firstFault(source: string, tree: Tree, errors: readonly YAMLError[]): SyntaxFault | undefined {
  const marker = CONFLICT_MARKER.exec(source);
  if (marker)
    return { start: marker.index, end: marker.index + marker[0].length, cause: 'MERGE_CONFLICT', message: '' };
  const [space] = oddSpaces(source, tree, errors.length === 0);
  if (space) return { ...space, cause: 'ODD_SPACE', message: '' };
  const control = source.search(UNPRINTABLE);
  if (control >= 0) return { start: control, end: control + 1, cause: 'UNPRINTABLE', message: '' };
  if (errors.length === 0) return unclosedQuote(source, tree, errors);
  const plainer = indentingTab(source, tree) ?? unclosedQuote(source, tree, errors);
  if (plainer) return plainer;
  const [error] = errors;
  let start = Math.min(error.pos[0], source.length);
  let end = Math.min(error.pos[1], lineEnd(source, start));
  if (source.slice(start, end).trim() === '' && error.code !== 'TAB_AS_INDENT') {
    // Something missing is reported where the text runs out. Mark the line that lacks it, or the line that is out of place.
    const next = skipTrivia(source, start);
    const lacking = next >= source.length || error.code === 'MISSING_CHAR';
    end = lacking ? source.slice(0, start).trimEnd().length : lineEnd(source, next);
    start = lacking ? skipTrivia(source, source.lastIndexOf('\n', end - 1) + 1) : next;
  }
  return { start: Math.min(start, end), end, cause: error.code, message: error.message };
}
