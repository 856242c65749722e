import { URI } from 'vscode-uri';

/** One spelling for each place. Editors differ in what they escape, and in the case of a drive letter. */
export function uriKey(written: string): string {
  return URI.parse(written)
    .toString()
    .replace(/(?<![/:])\/$/, '');
}

/** Undefined for a document that is in no folder, such as an untitled one. */
export function locationOf(written: string): URI | undefined {
  const uri = URI.parse(uriKey(written));
  return uri.scheme !== 'untitled' && uri.path.startsWith('/') ? uri : undefined;
}

/** The path from a folder to what is in it, which is empty for the folder itself. Undefined for anything else. */
export function pathFrom(folder: URI, uri: URI): string | undefined {
  if (folder.scheme !== uri.scheme || folder.authority !== uri.authority) return undefined;
  const start = folder.path.replace(/\/?$/, '/');
  return `${uri.path}/`.startsWith(start) ? uri.path.slice(start.length) : undefined;
}

/** As a message names a file. */
export function shownName(uri: URI): string {
  return uri.scheme === 'file' ? uri.fsPath : uri.path;
}
