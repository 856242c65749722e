import { schemaAt } from '../model/schema';
import type { YamlDocument } from '../syntax/document';
import { aliasesOf, hitAt, locate } from '../syntax/locate';
import type { Path } from '../syntax/value';

/** A value under an `x-` key has no schema. If it has a YAML anchor, it is treated as if it stood where its first alias does. */
export function pathInPattern(document: YamlDocument, path: Path): Path {
  if (schemaAt(path.slice(0, 1))) return path;
  for (let depth = path.length; depth > 0; depth--) {
    const [alias] = aliasesOf(document, locate(document, path.slice(0, depth)).node);
    const used = alias && hitAt(document, alias.start)?.path;
    if (used) return [...(used.includes('<<') ? used.slice(0, used.indexOf('<<')) : used), ...path.slice(depth)];
  }
  return path;
}
