import { schemaAt } from '../model/schema';
import type { YamlDocument } from '../syntax/document';
import { lineEnd } from '../syntax/lines';
import { aliasesOf, locate, resolve, rootOf } from '../syntax/locate';
import type { YamlNode } from '../syntax/node';
import { spanInScalar } from '../syntax/scalar-span';
import type { Span } from '../syntax/spans';
import type { Path } from '../syntax/value';

/** A rule names a place by its path. The range is found later, and only for what is reported. */
export type Place =
  | { readonly span: Span }
  | {
      readonly path: Path;
      /**
       * What is marked. Without a key, `key` marks the value's first line. `scalar` follows an alias at the path's end.
       */
      readonly part: 'value' | 'key' | 'scalar';
      readonly within?: Span;
      /** The fault is in the text itself, so shared text is marked once, where it is written, and not at each alias. */
      readonly asWritten?: boolean;
    };

export const value = (path: Path, within?: Span): Place => ({ path, part: 'value', within });
export const key = (path: Path): Place => ({ path, part: 'key' });
export const scalar = (path: Path): Place => ({ path, part: 'scalar' });
export const asWritten = (place: Place): Place => ({ ...place, asWritten: true });

export function spanOf(document: YamlDocument, place: Place): Span {
  if ('span' in place) return place.span;
  const { text } = document;
  const location = locate(document, place.path);
  if (location.via && !place.asWritten && !isOnlyUse(document, location.via)) return plain(location.via);
  const node = place.part === 'scalar' ? resolve(document, location.node) : location.node;
  if (location.key && (place.part === 'key' || node.isEmpty || !location.found)) return plain(location.key);
  if (place.within && node.kind === 'scalar') return plain(spanInScalar(text, node, place.within));
  if (node.isEmpty) return { start: Math.max(0, node.start - 1), end: node.end };
  if (node.size === 0) return plain(node);
  const { start } = node;
  return { start, end: start + text.slice(start, lineEnd(text, start, node.end)).trimEnd().length };
}

function plain({ start, end }: Span): Span {
  return { start, end };
}

/** Whether the alias is the only use of an anchor under an `x-` key. A fault can then be marked in the anchored text. */
function isOnlyUse(document: YamlDocument, alias: YamlNode): boolean {
  const anchored = resolve(document, alias);
  const root = rootOf(document);
  const section =
    root.kind === 'map' ? root.entryAt(Math.max(0, root.memberBefore(anchored.start))).key.name : undefined;
  return schemaAt([section ?? '']) === undefined && aliasesOf(document, anchored).length === 1;
}

/** The span of a key with its value, or nothing if the path does not exist. */
export function entrySpan(document: YamlDocument, path: Path): Span[] {
  const location = locate(document, path);
  return location.found && location.key
    ? [{ start: location.key.start, end: Math.max(location.node.end, location.key.end) }]
    : [];
}
