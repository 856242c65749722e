import { Disposable, Uri, workspace } from 'vscode';
import { exists } from './editors';

/** Where a file is now; undefined if this move did not concern it. */
export type Move = (uri: Uri) => Uri | undefined;

function moveOf(from: Uri, to: Uri): Move {
  return ({ scheme, path }) =>
    scheme === from.scheme && `${path}/`.startsWith(`${from.path}/`)
      ? to.with({ path: to.path + path.slice(from.path.length) })
      : undefined;
}

/** A rename of a file or a folder, or the first save of a new pattern. */
export function onDidMove(listener: (move: Move) => void): Disposable {
  return Disposable.from(
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) listener(moveOf(oldUri, newUri));
    }),
    workspace.onDidCloseTextDocument(async ({ uri }) => {
      if (uri.scheme !== 'untitled' || !uri.path.startsWith('/')) return;
      const saved = workspace.workspaceFolders?.[0]?.uri.with({ path: uri.path }) ?? Uri.file(uri.path);
      if (await exists(saved)) listener(moveOf(uri, saved));
    }),
  );
}
