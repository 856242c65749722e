// Lets the server read what is not on its disk: a virtual workspace or, in a browser, everything.
import { toBase64 } from '@exodus/bytes/base64.js';
import { FileType, Uri, workspace } from 'vscode';
import type { BaseLanguageClient } from 'vscode-languageclient';
import type { FileRequests } from '../../server/src/lsp/requests';

const ANSWERS: { [M in keyof FileRequests]: (uri: Uri) => Promise<FileRequests[M]> } = {
  'patternYaml/stat': async (uri) => {
    const { type, size, mtime } = await workspace.fs.stat(uri);
    return { isFolder: (type & FileType.Directory) !== 0, size, mtime };
  },
  'patternYaml/read': async (uri) => toBase64(await workspace.fs.readFile(uri)),
  'patternYaml/list': async (uri) =>
    (await workspace.fs.readDirectory(uri))
      .filter(([, type]) => type === FileType.Directory || type & FileType.File)
      .map(([name, type]) => ({ name, isFolder: type === FileType.Directory })),
};

export function answerFileRequests(client: BaseLanguageClient): void {
  for (const [method, answer] of Object.entries(ANSWERS))
    client.onRequest(
      method,
      ({ uri }: { uri: string }): Promise<object> =>
        answer(Uri.parse(uri)).then(
          (value) => ({ value }),
          (error: Error) => ({ fault: error.message }),
        ),
    );
}
