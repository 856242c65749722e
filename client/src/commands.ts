import { env, l10n, type TextDocument, window, workspace } from 'vscode';
import type { Refused, Rendered, RunView, Target } from '../../server/src/lsp/requests';
import { saveBeside, showRefusal, stemOf } from './editors';
import type { Previews } from './previews';
import type { Server } from './server';

async function textOf(document: TextDocument, answer: Promise<Rendered | Refused>): Promise<string | undefined> {
  const result = await answer;
  if ('text' in result) return result.text;
  await showRefusal(document, result);
  return undefined;
}

export class Commands {
  constructor(
    private readonly server: Server,
    private readonly previews: Previews,
  ) {}

  async compile(document: TextDocument): Promise<void> {
    const text = await this.compiled(document, 'ir');
    if (text) await this.previews.showBeside(document, '.ir.json', text);
  }

  async compileTo(document: TextDocument): Promise<void> {
    // Errors come before any question.
    if (!(await this.compiled(document, 'ir'))) return;
    const choice = await window.showQuickPick(
      await this.server.request('patternYaml/targets', { stem: stemOf(document) }),
      { title: l10n.t('Compile to') },
    );
    const text = choice && (await this.compiled(document, choice.target));
    if (choice && text) await saveBeside(document, choice.fileName, text);
  }

  async explain(document: TextDocument): Promise<void> {
    const text = await textOf(
      document,
      this.server.request('patternYaml/explain', { uri: document.uri.toString(), format: 'text' }),
    );
    if (text) await this.previews.showBeside(document, '.worst-case.txt', text);
  }

  async copyLoopContract(document: TextDocument): Promise<void> {
    const text = await textOf(
      document,
      this.server.request('patternYaml/explain', { uri: document.uri.toString(), format: 'markdown' }),
    );
    if (!text) return;
    await env.clipboard.writeText(text);
    void window.showInformationMessage(l10n.t('Copied the loop contract, as Markdown.'));
  }

  async simulate(document: TextDocument): Promise<void> {
    const run = (answers: readonly string[] | 'worst'): Promise<RunView | Refused> =>
      this.server.request('patternYaml/run', { uri: document.uri.toString(), answers });
    const answers: string[] = [];
    let result = await run(answers);
    while ('waiting' in result && result.waiting) {
      const { title, count, answers: possible } = result.waiting;
      const worst =
        answers.length === 0
          ? [{ label: l10n.t('Worst case'), description: l10n.t('the longest run'), answer: undefined }]
          : [];
      const choices = [
        ...worst,
        ...possible.map((answer) => ({ label: answer.replaceAll('$(', '\\$('), description: '', answer })),
      ];
      const choice = await window.showQuickPick(choices, {
        title: l10n.t('Simulate'),
        placeHolder: count
          ? l10n.t('What does {judge} answer on run {count}?', { judge: title, count })
          : l10n.t('What does {judge} answer?', { judge: title }),
      });
      if (!choice && answers.length === 0) return;
      if (!choice) break;
      if (choice.answer !== undefined) answers.push(choice.answer);
      result = await run(choice.answer === undefined ? 'worst' : answers);
    }
    if ('refusal' in result) await showRefusal(document, result);
    else await this.previews.showBeside(document, '.run.txt', result.text);
  }

  async newPattern(): Promise<void> {
    const templates = await this.server.request('patternYaml/templates', {});
    const choice = await window.showQuickPick(
      templates.map(({ name, summary, text }) => ({ label: name, detail: summary, text })),
      { title: l10n.t('New Pattern') },
    );
    if (choice)
      await window.showTextDocument(await workspace.openTextDocument({ language: 'yaml', content: choice.text }));
  }

  private compiled(document: TextDocument, target: Target): Promise<string | undefined> {
    return textOf(document, this.server.request('patternYaml/compile', { uri: document.uri.toString(), target }));
  }
}
