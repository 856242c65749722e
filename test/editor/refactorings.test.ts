import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { templates } from '../../server/src/ide/templates';
import { analyse } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

const STRAIGHT = templates().find(({ id }) => id === 'straight_line').text;

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({ 'straight.pattern.yaml': STRAIGHT, 'undone.pattern.yaml': STRAIGHT });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { inPanel, texts, box, showGraph } = panelOf(() => code);
const item = (title) => inPanel('#menu button').filter({ hasText: title });
const renameBox = () => code.page.locator('.rename-box input:focus');

async function typeName(offered, name) {
  await expect.poll(() => renameBox().inputValue()).toBe(offered);
  await code.page.keyboard.type(name);
  await code.page.keyboard.press('Enter');
  await expect.poll(code.shownText).toContain(name);
}

async function saved(name) {
  await code.focusFirstGroup();
  await code.page.keyboard.press('Control+s');
  await code.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  return readFileSync(join(code.folder, name), 'utf8');
}

test('the straight line becomes a reviewed loop that hands over to a person, with no error at any point', async () => {
  const { page } = code;
  await showGraph('straight');
  const watcher = await page.evaluateHandle(() => {
    const counts = new Set();
    const problems = document.getElementById('status.problems');
    const note = () => counts.add(problems.textContent.trim().split(/\s+/)[0]);
    new MutationObserver(note).observe(problems, { subtree: true, childList: true, characterData: true });
    note();
    return counts;
  });

  // In the text, by the lightbulb's key.
  await code.clickWord('id: write', 'write');
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget', { hasText: 'Add a review loop (3 → 8 steps)' }).waitFor();
  await code.screenshot('refactorings');
  await code.clickInMenu('Add a review loop');
  await typeName('review', 'editor');

  // In the picture, by mouse.
  await box('editor').click({ button: 'right' });
  await expect.poll(texts('#menu [aria-disabled="true"]')).toContain('Remove all its routes but one first.');
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('worst case 8 steps');
  await item('Hand over').hover();
  await code.screenshot('reshape');
  await item('Hand over to a person at the limit (8 → 9 steps)').click();
  await typeName('ask_person', 'chief');
  await box('chief').waitFor();

  // In the picture, by keyboard.
  await inPanel('.arrow').filter({ hasText: 'outline → write' }).press('Shift+F10');
  await expect.poll(texts('#menu :focus')).toBe('Insert a step (9 → 10 steps)');
  await page.keyboard.press('Enter');
  await typeName('step', 'research');
  await box('research').waitFor();
  await code.screenshot('reshaped');

  const { findings, pattern, worstCase } = analyse(await saved('straight.pattern.yaml'));
  expect([findings, worstCase.steps]).toEqual([[], 10]);
  expect(pattern.nodes.map(({ id }) => id)).toEqual(['outline', 'research', 'write', 'editor', 'improve', 'chief']);
  expect(await watcher.evaluate((counts) => [...counts])).toEqual(['0']);
});

test('Escape leaves the keyboard in the picture, and an action moves it to the text for one undo', async () => {
  const { keyboard } = code.page;
  await showGraph('undone');
  await box('write').press('Shift+F10');
  await expect.poll(texts('#menu :focus')).toContain('Add a review loop');
  await keyboard.press('Escape');
  await expect.poll(texts('.box:focus .title')).toBe('write');
  await keyboard.press('ContextMenu');
  await expect.poll(texts('#menu :focus')).toContain('Add a review loop');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect.poll(texts('.box .detail')).toContain('pauses before');
  expect(await code.shownText()).toMatch(/checkpointer: memory.*interrupt_before: true/s);

  await keyboard.press('Control+z');
  await expect.poll(code.shownText).not.toContain('checkpointer');
  expect(await saved('undone.pattern.yaml')).toBe(STRAIGHT);

  // VS Code opens its own menu for an event that nothing has cancelled.
  await expect.poll(texts('.box .detail')).not.toContain('pauses before');
  const isLeftToVsCode = await box('finalize').evaluate((shape) =>
    shape.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true })),
  );
  expect(isLeftToVsCode).toBe(false);
});
