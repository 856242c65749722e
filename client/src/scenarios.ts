import { l10n, type TextDocument, window } from 'vscode';
import { reveal, showRefusal, toRange, withoutLinks } from './editors';
import type { Server } from './server';
import { applyEdits } from './versioned-edits';

/** Adds the given scenario or, without one, enough scenarios to cover the pattern. */
export async function addScenarios(
  server: Server,
  document: TextDocument,
  scenario?: { name: string; answers: readonly string[] },
): Promise<void> {
  const addition = await server.request('patternYaml/addScenarios', { uri: document.uri.toString(), scenario });
  if ('refusal' in addition) return showRefusal(document, addition);
  if (!(await applyEdits(document, addition.version, addition.edits))) return;
  const { start } = addition.edits[0].range;
  await reveal(document, toRange({ start, end: start }));
  if (addition.note) void window.showInformationMessage(withoutLinks(addition.note));
}

export async function saveScenario(server: Server, document: TextDocument, answers: readonly string[]): Promise<void> {
  const name = await window.showInputBox({
    title: l10n.t('Save as scenario'),
    prompt: l10n.t('What does this run show?'),
    value: answers.slice(0, 6).join(', '),
    ignoreFocusOut: true,
  });
  if (name !== undefined) await addScenarios(server, document, { name: name.trim(), answers });
}
