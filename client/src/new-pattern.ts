import { l10n, Position, Range, Uri, WorkspaceEdit, window, workspace } from 'vscode';
import { exists } from './editors';
import type { Server } from './server';

async function isTaken(uri: Uri): Promise<boolean> {
  return workspace.textDocuments.some((document) => document.uri.path === uri.path) || exists(uri);
}

async function freeName(folder: Uri, id: string): Promise<Uri> {
  for (let count = 1; ; count++) {
    const uri = Uri.joinPath(folder, `${id}${count > 1 ? `_${count}` : ''}.pattern.yaml`);
    if (!(await isTaken(uri))) return uri;
  }
}

/** An untitled file without a path would be named after its first line, `id: …`, which Windows refuses. */
async function openUnsaved(path: Uri, text: string): Promise<void> {
  const document = await workspace.openTextDocument(path.with({ scheme: 'untitled' }));
  const start = new Position(0, 0);
  const edit = new WorkspaceEdit();
  edit.insert(document.uri, start, text);
  await workspace.applyEdit(edit);
  await window.showTextDocument(document, { selection: new Range(start, start) });
}

async function saveAndOpen(defaultUri: Uri | undefined, text: string): Promise<void> {
  const uri = await window.showSaveDialog({ defaultUri });
  if (!uri) return;
  await workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  await window.showTextDocument(uri);
}

export async function newPattern(server: Server, homeFolder: Uri | undefined): Promise<void> {
  const templates = await server.request('patternYaml/templates', {});
  const choice = await window.showQuickPick(
    templates.map((template) => ({ label: template.name, detail: template.summary, template })),
    { title: l10n.t('New Pattern') },
  );
  if (!choice) return;
  const { id, text } = choice.template;
  const active = window.activeTextEditor?.document.uri;
  const first = workspace.workspaceFolders?.[0]?.uri;
  const folder = (active && workspace.getWorkspaceFolder(active)?.uri) ?? first ?? homeFolder;
  const name = folder && (await freeName(folder, id));
  // VS Code saves an untitled file on the window's disk, even if its path is that of a virtual folder.
  if (name && first && ['file', 'vscode-remote'].includes(name.scheme)) await openUnsaved(name, text);
  else await saveAndOpen(name, text);
}
