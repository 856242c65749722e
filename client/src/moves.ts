import { Disposable, type Uri, workspace } from 'vscode';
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
      const saved = uri.with({ scheme: 'file', authority: '' });
      if (uri.scheme === 'untitled' && uri.path.startsWith('/') && (await exists(saved))) listener(moveOf(uri, saved));
    }),
  );
}
