import { Disposable, type TextDocument, type Uri, workspace } from 'vscode';
import { filesInTabs } from './editors';

/** Where a file is now; undefined if this move did not concern it. */
export type Move = (uri: Uri) => Uri | undefined;

function moveOf(from: Uri, to: Uri): Move {
  return ({ scheme, path }) =>
    scheme === from.scheme && `${path}/`.startsWith(`${from.path}/`)
      ? to.with({ path: to.path + path.slice(from.path.length) })
      : undefined;
}

/** A reload of a remote window gives an untitled file that has a path another authority. */
export const overReload: Move = (uri) =>
  uri.scheme === 'untitled'
    ? filesInTabs().find(({ scheme, path }) => scheme === uri.scheme && path === uri.path)
    : undefined;

const textOf = (document: TextDocument): string => document.getText().replaceAll('\r\n', '\n');

/**
 * VS Code does not say where an untitled file is saved. It copies the text into the file's document, saves that,
 * perhaps formatted, and closes the untitled one.
 */
function onDidSaveUntitled(listener: (move: Move) => void): Disposable {
  const copies = new Map<TextDocument, { file: TextDocument; isSaved: boolean }>();
  const noteCopy = (file: TextDocument): void => {
    if (file.isUntitled) return;
    for (const untitled of workspace.textDocuments)
      if (untitled.isUntitled && untitled.lineCount === file.lineCount && textOf(untitled) === textOf(file))
        copies.set(untitled, { file, isSaved: false });
  };
  return Disposable.from(
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length === 0) return;
      // An untitled file is emptied before it is closed. Any other edit shows that it lives on.
      if (copies.has(document) && document.getText() !== '') copies.delete(document);
      noteCopy(document);
    }),
    workspace.onDidSaveTextDocument((document) => {
      // A file that had the same text already has not changed.
      noteCopy(document);
      for (const copy of copies.values()) copy.isSaved ||= copy.file === document;
    }),
    workspace.onDidCloseTextDocument((document) => {
      // This event also comes when a document is given another language.
      if (!document.isClosed) return;
      const copy = copies.get(document);
      copies.delete(document);
      if (copy?.isSaved) listener(moveOf(document.uri, copy.file.uri));
    }),
  );
}

/** A rename of a file or a folder, or the first save of an untitled file. */
export function onDidMove(listener: (move: Move) => void): Disposable {
  return Disposable.from(
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) listener(moveOf(oldUri, newUri));
    }),
    onDidSaveUntitled(listener),
  );
}
