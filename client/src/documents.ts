import { workspace } from 'vscode';

/** Other languages claim some names, as Compose does `compose.pattern.yaml`. */
export const ANY_SCHEME = [{ language: 'yaml' }, { pattern: '**/*.pattern.{yaml,yml}' }];

/** The documents that may be patterns. Other schemes are left out, as an old version in a diff must get no findings. */
export function ownDocuments(): ((typeof ANY_SCHEME)[number] & { scheme: string })[] {
  const ofFolders = workspace.workspaceFolders?.map(({ uri }) => uri.scheme) ?? [];
  const schemes = new Set(['file', 'untitled', 'vscode-remote', 'vscode-vfs', ...ofFolders]);
  return [...schemes].flatMap((scheme) => ANY_SCHEME.map((filter) => ({ ...filter, scheme })));
}
