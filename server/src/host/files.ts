import type { URI } from 'vscode-uri';

export interface FileStatus {
  readonly isFolder: boolean;
  readonly size: number;
  /** When it was last changed, in milliseconds. */
  readonly mtime: number;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Which entries of one folder a search passes over. */
export interface Ignored {
  has(entry: URI, isFolder: boolean): boolean;
  inside(folder: URI): Promise<Ignored>;
}

/** A disk, or the editor's file system. What cannot be read throws an error whose message a user can be shown. */
export interface Files {
  /** Undefined if nothing is there, or if it cannot be reached. */
  stat(uri: URI): Promise<FileStatus | undefined>;
  read(file: URI): Promise<Uint8Array>;
  /** For a file that may be too large to hold. */
  stream(file: URI): AsyncIterable<Uint8Array>;
  /** The files and folders in it. A link counts only if it leads to a file. */
  list(folder: URI): Promise<FolderEntry[]>;
  /** Undefined where nothing is ignored. */
  ignoredUnder(root: URI): Promise<Ignored | undefined>;
}
