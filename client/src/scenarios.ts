import { l10n, type TextDocument, window, workspace } from 'vscode';
import type { NewScenario } from '../../server/src/lsp/requests';
import { reveal, showRefusal, toRange, withoutLinks } from './editors';
import type { Server } from './server';
import { applyEdits } from './versioned-edits';

/** Adds the given scenario or, without one, enough scenarios to cover the pattern. */
export async function addScenarios(server: Server, document: TextDocument, scenario?: NewScenario): Promise<void> {
  const addition = await server.request('patternYaml/addScenarios', { uri: document.uri.toString(), scenario });
  if ('refusal' in addition) return showRefusal(document, addition);
  if (!(await applyEdits(document, addition.version, addition.edits))) return;
  const { start } = addition.edits[0].range;
  // The focus stays: by now the user may have opened the palette, which a move would close.
  await reveal(document, toRange({ start, end: start }), true);
  if (addition.note) void window.showInformationMessage(withoutLinks(addition.note));
}

export async function saveScenario(
  server: Server,
  document: TextDocument,
  run: Omit<NewScenario, 'name'>,
): Promise<void> {
  // The box gives the focus back as it closes, so the text has it, and the undo key, without a later move.
  await reveal(document);
  const name = await window.showInputBox({
    title: l10n.t('Save as scenario in {path}', { path: workspace.asRelativePath(document.uri) }),
    prompt: l10n.t('What does this run show?'),
    value: run.answers.slice(0, 6).join(', '),
    validateInput: (typed) => (typed.trim() === '' ? l10n.t('A scenario needs a name.') : undefined),
    ignoreFocusOut: true,
  });
  if (name !== undefined) await addScenarios(server, document, { ...run, name });
}
