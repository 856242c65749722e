// Which recordings a command is for.
import { l10n, type OpenDialogOptions, Uri, window, workspace } from 'vscode';
import { fileInActiveTab } from './editors';

const isRecording = ({ path }: Uri): boolean => path.endsWith('.jsonl');

async function ask(options: OpenDialogOptions): Promise<Uri[]> {
  const active = fileInActiveTab();
  // VS Code would start on the window's disk, even in a virtual workspace.
  const defaultUri = ((active && workspace.getWorkspaceFolder(active)) ?? workspace.workspaceFolders?.[0])?.uri;
  return (await window.showOpenDialog({ ...options, defaultUri })) ?? [];
}

/** The Explorer passes what was clicked and all that is selected, an editor's menu its file, and the palette nothing. */
function given(target: unknown, selection: unknown): Uri[] {
  return (Array.isArray(selection) && selection.length > 0 ? selection : [target]).filter((uri) => uri instanceof Uri);
}

export async function chooseRecordings(target: unknown, selection: unknown): Promise<Uri[]> {
  const passed = given(target, selection);
  if (passed.length > 0) return passed.length > 1 ? passed.filter(isRecording) : passed;
  const active = fileInActiveTab();
  if (active && isRecording(active)) return [active];
  const filters = { [l10n.t('Recorded runs')]: ['jsonl', 'ndjson', 'json', 'log', 'txt'] };
  return ask({ title: l10n.t('Open Run'), filters, canSelectMany: true });
}

export async function chooseFolders(target: unknown, selection: unknown): Promise<Uri[]> {
  const passed = given(target, selection);
  if (passed.length > 0) return passed;
  return ask({ title: l10n.t('Open Folder of Runs'), canSelectFiles: false, canSelectFolders: true });
}
