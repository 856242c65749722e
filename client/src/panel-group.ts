// Keeps a file that is opened from the Explorer from covering recorded runs.
import { commands, type Tab, TabInputText, type WebviewPanel, window, workspace } from 'vscode';

/** In an empty window, VS Code would put the panel in the only group, where files open too. */
export async function makeRoomBeside(): Promise<void> {
  const [first, ...others] = window.tabGroups.all;
  if (others.length === 0 && first.tabs.length === 0)
    await commands.executeCommand('vscode.setEditorLayout', { orientation: 0, groups: [{}, {}] });
}

/** A click in the Explorer previews its file in the active group. If that held only the panel, the file is moved. */
export async function uncover(panel: WebviewPanel, tab: Tab): Promise<void> {
  const { input, group } = tab;
  const other = window.tabGroups.all.find(({ viewColumn }) => viewColumn !== group.viewColumn);
  const covers = tab.isPreview && group.viewColumn === panel.viewColumn && group.tabs.length === 2;
  if (!covers || !other || !(input instanceof TabInputText) || !workspace.getWorkspaceFolder(input.uri)) return;
  await window.showTextDocument(input.uri, { viewColumn: other.viewColumn, preview: true, preserveFocus: true });
  // VS Code has made its tabs anew by now.
  const { tabs = [] } = window.tabGroups.all.find(({ viewColumn }) => viewColumn === group.viewColumn) ?? {};
  const left = tabs.filter(({ isPreview, label }) => isPreview && label === tab.label);
  await window.tabGroups.close(left, true);
}
