// The files that the server can reach: the host's disk, and any other file system through the extension.
import { t } from '@vscode/l10n';
import type { Connection } from 'vscode-languageserver';
import type { URI } from 'vscode-uri';
import type { Files } from '../host/files';
import type { FileRequests } from './requests';

/** The editor's file system has no streams, so a file comes in one message. */
const MOST_MEGABYTES = 100;

function throughExtension(connection: Connection, isThere: () => boolean): Files {
  const ask = async <M extends keyof FileRequests>(method: M, uri: URI): Promise<FileRequests[M]> => {
    if (!isThere()) throw new Error(t('it is not on a disk'));
    const answer: { value: FileRequests[M] } | { fault: string } = await connection.sendRequest(method, {
      uri: uri.toString(),
    });
    if ('fault' in answer) throw new Error(answer.fault);
    return answer.value;
  };
  const files: Files = {
    stat: (uri) => ask('patternYaml/stat', uri).catch(() => undefined),
    read: async (file) => (await import('@exodus/bytes/base64.js')).fromBase64(await ask('patternYaml/read', file)),
    async *stream(file) {
      if (((await files.stat(file))?.size ?? 0) > MOST_MEGABYTES * 1e6)
        throw new Error(
          t('it is larger than {most} MB, which is the most for a file that is not on a disk', {
            most: MOST_MEGABYTES,
          }),
        );
      yield await files.read(file);
    },
    list: (folder) => ask('patternYaml/list', folder),
    // A repository that is opened from its host holds only tracked files.
    ignoredUnder: async () => undefined,
  };
  return files;
}

export function reachableFiles(disk: Files | undefined, connection: Connection, hasExtension: () => boolean): Files {
  const others = throughExtension(connection, hasExtension);
  const at = ({ scheme }: URI): Files => (scheme === 'file' && disk ? disk : others);
  return {
    stat: (uri) => at(uri).stat(uri),
    read: (file) => at(file).read(file),
    stream: (file) => at(file).stream(file),
    list: (folder) => at(folder).list(folder),
    ignoredUnder: (root) => at(root).ignoredUnder(root),
  };
}
