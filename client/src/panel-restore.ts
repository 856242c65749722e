import { Disposable, Uri, window } from 'vscode';
import { GraphPanel, type PanelHost, VIEW_TYPE } from './graph-panel';
import { onDidMove, overReload } from './moves';
import type { PanelState } from './panel-messages';

/** Brings the graph panel back after a reload of the window. A hidden one comes back only when it is shown. */
export function restorePanelOnReload(host: PanelHost): Disposable {
  const missed = [overReload];
  const serializer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
    async deserializeWebviewPanel(panel, state: PanelState | undefined): Promise<void> {
      const { pattern, runs } = state?.subject ?? {};
      const subject = runs ?? (pattern && Uri.parse(pattern));
      // Another may have been opened by now.
      if (GraphPanel.isOpen || !state || !subject) return void panel.dispose();
      const active = window.activeTextEditor?.document;
      const restored = new GraphPanel(host, panel, Object.keys(state.files));
      restored.turnTo(subject);
      for (const move of missed) restored.followMove(move);
      if (!runs && active && host.server.isPattern(active)) restored.turnTo(active.uri);
    },
  });
  return Disposable.from(
    serializer,
    onDidMove((move) => GraphPanel.isOpen || missed.push(move)),
  );
}
