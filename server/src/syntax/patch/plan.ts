// Decides where one change is written, so that it reaches no second place through an anchor.
import type { YamlDocument } from '../document';
import { type Edit, replacement } from '../edits';
import { aliasesOf, type Location, locate, resolve, valueOfAnchor, whereWritten } from '../locate';
import type { YamlNode } from '../node';
import { isMap, type Value, valueAt } from '../value';
import { type Change, changed } from './change';
import { addEntry, addItems, moveItemFirst, removeMembers } from './members';
import { printFlow } from './print';
import { styleOf } from './style';
import { openingOf, overrideByMerge, replaceValue, respell } from './values';

export function editsFor(document: YamlDocument, change: Change): Edit[] {
  const { path } = change;
  /** The value that the first `depth` steps of the path should lead to afterwards. */
  const wantedAt = (depth: number): Value =>
    changed(valueAt(document.value, path.slice(0, depth)), [{ ...change, path: path.slice(depth) }]);
  const detached: Edit[] = [];
  let location = locate(document, []);

  for (let depth = 0; ; depth++) {
    const here = path.slice(0, depth);
    const step = path.at(depth);
    if (change.atSource) {
      const target = resolve(document, location.node);
      if (target !== location.node) location = whereWritten(document, target);
    } else if (location.node.kind === 'alias' || aliasesOf(document, location.node).length > 0) {
      if (typeof step === 'string' && isMap(valueAt(document.value, here))) {
        return [...detached, ...overrideByMerge(document, location, step, wantedAt(depth + 1))];
      }
      if (location.node.kind === 'alias') return [...detached, ...replaceValue(document, location, wantedAt(depth))];
      detached.push(...expandAliases(document, location.node));
    }
    if (step === undefined) return [...detached, ...editInPlace(document, location, change, wantedAt(depth))];

    const { node } = location;
    const next = locate(document, path.slice(0, depth + 1));
    if (next.found && (change.atSource || next.parent?.tree === node.tree)) {
      location = next;
    } else if (node.kind === 'map') {
      const before = depth === 0 && change.op === 'set' ? change.before : undefined;
      return [...detached, ...addEntry(document, node, String(step), wantedAt(depth + 1), before)];
    } else {
      return [...detached, ...replaceValue(document, location, wantedAt(depth))];
    }
  }
}

function expanded(document: YamlDocument, alias: YamlNode): Edit {
  return replacement(alias, printFlow(valueOfAnchor(document, resolve(document, alias)), styleOf(document)));
}

/** Writes an anchored value out at each of its aliases. */
function expandAliases(document: YamlDocument, anchored: YamlNode): Edit[] {
  return aliasesOf(document, anchored).map((alias) => expanded(document, alias));
}

/** Writes out the aliases of all anchors in a member that is about to be removed. */
function expandAliasesWithin(document: YamlDocument, member: YamlNode): Edit[] {
  return [...member.descendants()].flatMap((node) => expandAliases(document, node));
}

/** An item that moves to the top would come before the anchors of the items above it, so their values are written out. */
function aliasesToEarlierItems(document: YamlDocument, list: YamlNode, index: number): Edit[] {
  const item = list.at(index);
  return [...item.descendants()].flatMap((node) => {
    const { start } = resolve(document, node);
    return node.kind === 'alias' && list.start <= start && start < item.start ? [expanded(document, node)] : [];
  });
}

function editInPlace(document: YamlDocument, location: Location, change: Change, wanted: Value): Edit[] {
  const { text } = document;
  const { node } = location;
  switch (change.op) {
    case 'set':
      return replaceValue(document, location, wanted);
    case 'append':
      return node.kind === 'list'
        ? addItems(document, location, change.values, change.at)
        : replaceValue(document, location, wanted);
    case 'move-first':
      return moveItemFirst(text, node, change.index, aliasesToEarlierItems(document, node, change.index));
    case 'rename': {
      const { key, parent } = locate(document, [...change.path, change.key]);
      return key && (change.atSource || parent?.tree === node.tree)
        ? [respell(document, key, change.to)]
        : replaceValue(document, location, wanted);
    }
    case 'remove': {
      // A key that comes through `<<` is written in another map.
      const owner = change.atSource ? locate(document, [...change.path, change.members[0]]).parent : undefined;
      if (owner?.kind === 'map' && owner.tree !== node.tree && owner.indexOf(String(change.members[0])) >= 0)
        return editInPlace(document, whereWritten(document, owner), change, wanted);
      const indexes = change.members.map((member) => (typeof member === 'number' ? member : node.indexOf(member)));
      if (indexes.includes(-1)) return replaceValue(document, location, wanted);
      const orphaned = indexes.flatMap((index) => expandAliasesWithin(document, node.at(index)));
      const removals = removeMembers(text, node, indexes, openingOf(text, location), change.withComment);
      return [
        ...removals,
        ...orphaned.filter((edit) => !removals.some(({ start, end }) => start <= edit.start && edit.end <= end)),
      ];
    }
  }
}
