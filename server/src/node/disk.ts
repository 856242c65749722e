import { createReadStream, type Stats, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { URI } from 'vscode-uri';
import type { Files } from '../host/files';
import { causeOf } from './errors';

/** Undefined if there is nothing there, as at the end of a dangling link, or if a folder on the way is closed to us. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

export function uriOfPath(path: string): URI {
  return URI.file(resolve(path));
}

function failInWords(error: unknown): never {
  throw new Error(causeOf(error), { cause: error });
}

/** The files behind `file:` URIs. */
export const DISK: Files = {
  async stat({ fsPath }) {
    const stats = statsOf(fsPath);
    return stats && { isFolder: stats.isDirectory(), size: stats.size, mtime: stats.mtimeMs };
  },
  read: ({ fsPath }) => readFile(fsPath).catch(failInWords),
  async *stream({ fsPath }) {
    try {
      yield* createReadStream(fsPath);
    } catch (error) {
      failInWords(error);
    }
  },
  async list({ fsPath }) {
    const entries = await readdir(fsPath, { withFileTypes: true }).catch(failInWords);
    return entries
      .filter((entry) => entry.isDirectory() || entry.isFile() || statsOf(join(fsPath, entry.name))?.isFile())
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  },
  ignoredUnder: async ({ fsPath }) => (await import('./ignored')).ignoredUnder(fsPath),
};
