// A fix applies to the text that it was made for, and to no other.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BOUNDED, UNBOUNDED } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    'clicked.pattern.yaml': UNBOUNDED,
    'closed.pattern.yaml': UNBOUNDED,
    'changed.pattern.yaml': UNBOUNDED,
    'saved.pattern.yaml': UNBOUNDED,
    '.vscode/settings.json': '{ "editor.codeActionsOnSave": { "source.fixAll.patternYaml": "explicit" } }',
  });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { button, showGraph, texts } = panelOf(() => code);
const pathOf = (name) => join(code.folder, `${name}.pattern.yaml`);

test.each(['clicked', 'closed'])("two clicks at once on the panel's fix bound the loop once (%s)", async (name) => {
  await showGraph(name);
  const tab = code.page.locator('.tab', { hasText: `${name}.pattern.yaml` });
  if (name === 'closed') await tab.click({ button: 'middle' });
  await button('Add max_iterations: 3').evaluate((fix) => {
    fix.click();
    fix.click();
  });
  await expect.poll(texts('#summary')).toContain('worst case 7 steps');
  await tab.click();
  await expect.poll(async () => (await code.shownText()).match(/defaults/g)).toHaveLength(1);
});

test('a quick-fix is refused if the file has changed while its menu was open', async () => {
  await code.open('changed.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  await code.clickWord('to: check', 'check');
  await code.page.keyboard.press('Control+.');
  await code.page.locator('.action-widget', { hasText: 'Add max_iterations: 3' }).waitFor();
  writeFileSync(pathOf('changed'), BOUNDED);
  await expect.poll(code.shownText).toContain('max_iterations: 3');
  await code.clickInMenu('Add max_iterations: 3');
  await expect.poll(() => code.textOf('.notification-list-item-message')).toContain('The text has changed');
  expect((await code.shownText()).match(/defaults/g)).toHaveLength(1);
});

test('the fixes on save are in the saved file', async () => {
  await code.open('saved.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  await code.page.keyboard.press('Control+s');
  await expect.poll(() => readFileSync(pathOf('saved'), 'utf8')).toBe(BOUNDED);
});
