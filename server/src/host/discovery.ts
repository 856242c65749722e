import { type URI, Utils } from 'vscode-uri';
import { messageOf } from './errors';
import type { Files, Ignored } from './files';

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

export function mayBePattern(name: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(name);
}

interface Wanted {
  readonly takes: (name: string) => boolean;
  /** Also what Git ignores. */
  readonly isAll: boolean;
}

/** The files under a folder that may be patterns, or those that `wanted` takes, in a fixed order. All paths start from it. */
export async function filesUnder(
  files: Files,
  root: URI,
  unreadable: (path: string, cause: string) => void,
  wanted: Wanted = { takes: mayBePattern, isAll: false },
): Promise<string[]> {
  const found: string[] = [];
  const visit = async (from: string, findIgnored: () => Promise<Ignored | undefined>): Promise<void> => {
    const folder = Utils.joinPath(root, from);
    try {
      const ignored = await findIgnored();
      for (const { name, isFolder } of (await files.list(folder)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (isFolder ? NEVER_ENTERED.has(name) : !wanted.takes(name)) continue;
        const [entry, path] = [Utils.joinPath(folder, name), from ? `${from}/${name}` : name];
        if (ignored?.has(entry, isFolder)) continue;
        if (isFolder) await visit(path, async () => ignored?.inside(entry));
        else found.push(path);
      }
    } catch (error) {
      unreadable(from, messageOf(error));
    }
  };
  await visit('', async () => (wanted.isAll ? undefined : files.ignoredUnder(root)));
  return found;
}
