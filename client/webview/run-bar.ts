// The bar above recorded runs: the pattern that they are on, and the way to close them.
import { t } from '@vscode/l10n';
import type { RunBar, Runs } from '../src/panel-messages';
import { byId, element, host, onClick } from './page';

const select = (): HTMLSelectElement => byId('run-pattern');
const choose = (pattern: string): void => host.postMessage({ type: 'choose-pattern', pattern: pattern || undefined });
let shown = '';

export function listenToRunBar(): void {
  select().addEventListener('change', () => choose(select().value));
  onClick('close-run', () => host.postMessage({ type: 'close-run' }));
}

export function showRunBar(
  runs: Runs | undefined,
  { patterns, rivals, isReading }: RunBar = { patterns: [], rivals: [] },
): void {
  byId('run-bar').hidden = !runs;
  for (const id of ['step-through', 'export-svg', 'export-mermaid']) byId(id).hidden = !!runs;
  byId('close-run').textContent = isReading ? t('Cancel') : runs?.areMany ? t('Close runs') : t('Close run');
  // The pattern is not known until the first reading has ended.
  for (const part of [select(), ...select().labels]) part.hidden = isReading === true && patterns.length === 0;
  const pattern = runs?.placement.pattern ?? '';
  // New options would close a list that the user has open.
  const content = JSON.stringify([patterns, rivals, pattern]);
  if (content === shown) return;
  shown = content;
  const options = patterns.map(({ uri, name }) => new Option(name, uri));
  select().replaceChildren(new Option(t('none: the graph as walked'), ''), ...options);
  select().value = pattern;
  const buttons = patterns
    .filter(({ uri }) => rivals.includes(uri))
    .map(({ uri, name }) => {
      const button = element('button', name, 'primary');
      button.addEventListener('click', () => {
        select().focus();
        choose(uri);
      });
      return button;
    });
  byId('rivals').replaceChildren(element('span', t('These patterns fit equally well. Which one was run?')), ...buttons);
  byId('rivals').hidden = buttons.length === 0;
}
