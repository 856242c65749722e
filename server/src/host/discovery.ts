import { readdirSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { causeOf } from './errors';
import { type Ignored, ignoredUnder } from './ignored';

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** Undefined if there is nothing there, as at the end of a dangling link. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** The YAML and JSON files under a folder, in a fixed order. A link counts only if it leads to a file. */
export function filesUnder(root: string, unreadable: (path: string, cause: string) => void): string[] {
  const found: string[] = [];
  const visit = (folder: string, ignoredHere: () => Ignored): void => {
    try {
      const ignored = ignoredHere();
      for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, entry.name);
        const isWanted = entry.isDirectory() ? !NEVER_ENTERED.has(entry.name) : /\.(?:ya?ml|json)$/i.test(entry.name);
        if (!isWanted || ignored.has(resolve(path), entry.isDirectory())) continue;
        if (entry.isDirectory()) visit(path, () => ignored.inside(resolve(path)));
        else if (entry.isFile() || statsOf(path)?.isFile()) found.push(path);
      }
    } catch (error) {
      unreadable(folder, t('cannot read {path}: {cause}', { path: folder, cause: causeOf(error) }));
    }
  };
  visit(root, () => ignoredUnder(resolve(root)));
  return found;
}
