import { commands, env, l10n, type TextDocument, window } from 'vscode';
import type { Refused, Rendered, Target } from '../../server/src/lsp/requests';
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

  compile(document: TextDocument): Promise<void> {
    return this.previews.show(document, '.ir.json', (uri) =>
      this.server.request('patternYaml/compile', { uri, target: 'ir' }),
    );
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

  explain(document: TextDocument): Promise<void> {
    return this.previews.show(document, '.worst-case.txt', (uri) =>
      this.server.request('patternYaml/explain', { uri, format: 'text' }),
    );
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

  async checkWorkspace(): Promise<void> {
    await commands.executeCommand('workbench.action.problems.focus');
    const { text } = await this.server.request('patternYaml/checkWorkspace', {});
    void window.showInformationMessage(text);
  }

  async simulate(document: TextDocument): Promise<void> {
    const answers = await this.askForAnswers(document.uri.toString());
    if (answers)
      await this.previews.show(document, '.run.txt', (uri) => this.server.request('patternYaml/run', { uri, answers }));
  }

  /** Escape ends the run where it is; before the first answer, it cancels. */
  private async askForAnswers(uri: string): Promise<readonly string[] | 'worst' | undefined> {
    const answers: string[] = [];
    for (;;) {
      const run = await this.server.request('patternYaml/run', { uri, answers });
      if ('refusal' in run || !run.waiting) return answers;
      const { title, count, labels, answers: possible } = run.waiting;
      const worst = { label: l10n.t('Worst case'), description: l10n.t('the longest run'), answer: undefined };
      const choices = possible.map((answer, i) => ({ label: labels[i].replaceAll('$(', '\\$('), answer }));
      const choice = await window.showQuickPick(answers.length === 0 ? [worst, ...choices] : choices, {
        title: l10n.t('Simulate'),
        placeHolder: count
          ? l10n.t('What does {judge} answer on run {count}?', { judge: title, count })
          : l10n.t('What does {judge} answer?', { judge: title }),
      });
      if (!choice) return answers.length > 0 ? answers : undefined;
      if (choice.answer === undefined) return 'worst';
      answers.push(choice.answer);
    }
  }

  private compiled(document: TextDocument, target: Target): Promise<string | undefined> {
    return textOf(document, this.server.request('patternYaml/compile', { uri: document.uri.toString(), target }));
  }
}
