// The panel and the results of a pattern that has no file yet.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { example } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({ '.vscode/settings.json': '{"files.trimTrailingWhitespace": true}' });
  await code.startServer();
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { texts, button } = panelOf(() => code);
const tab = (name) => code.page.locator('.tab', { hasText: name });

async function newPattern() {
  await code.command('Pattern YAML: New Pattern');
  await code.row('Review loop').click();
}

/** Saving trims its first line, so the file's text is not the buffer's. */
async function plainUntitled() {
  await code.command('File: New Untitled Text File');
  await code.editorHasFocus('Untitled');
  await code.command('Change Language Mode');
  await code.page.locator('input[placeholder="Select Language Mode"]').fill('yaml');
  await code.row('(yaml)').click();
  await code.editorHasFocus('Untitled');
  await code.page.evaluate((text) => navigator.clipboard.writeText(text), `# Mine  \n${example('review-loop')}`);
  await code.page.keyboard.press('Control+v');
  await code.page.keyboard.press('Control+Home');
}

/** Leaves the focus in the panel. */
async function answerInPanel() {
  await code.page.locator('.editor-actions [aria-label^="Show Graph"]').click();
  await button('Step through').click();
  await button('rework').click();
  await expect.poll(texts('#prompt')).toBe('review, run 2 of 3, answers:');
}

async function answerOnce() {
  await answerInPanel();
  await code.focusFirstGroup();
}

async function saveAs(name) {
  await code.command('File: Save As...');
  await code.saveDialog(join(code.folder, name));
  // After a reload, VS Code may restore an unsaved file in a second group too.
  await code.page.locator('.editor-group-container').first().locator('.tab', { hasText: name }).waitFor();
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('7 steps');
}

async function raiseLimit() {
  await code.clickWord('max_iterations: 3', '3', 2);
  await code.page.keyboard.type('4');
}

const KINDS = [
  ['a New Pattern', newPattern],
  ['a plain untitled file', plainUntitled],
];

test.each(KINDS)('the graph of %s keeps its answers through a reload', async (_, create) => {
  await create();
  await answerOnce();
  await code.reload();
  await expect.poll(texts('#prompt'), { timeout: 60_000 }).toBe('review, run 2 of 3, answers:');
  await raiseLimit();
  await expect.poll(texts('#prompt')).toBe('review, run 2 of 4, answers:');
});

test.each(KINDS)('the graph of %s behind another tab comes back after a reload', async (_, create) => {
  await create();
  await answerOnce();
  await code.open('settings.json');
  await code.reload();
  await expect.poll(texts('#prompt'), { timeout: 60_000 }).toBe('review, run 2 of 3, answers:');
});

test.each(KINDS)('the IR and the step-through follow %s that is saved under any name', async (kind, create) => {
  await create();
  await answerOnce();
  await code.command('Pattern YAML: Compile');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
  await saveAs(`${kind.length}.yaml`);
  expect(readFileSync(join(code.folder, `${kind.length}.yaml`), 'utf8')).not.toContain(' \n');
  await raiseLimit();
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 4');
  await tab('Graph: ').click();
  await expect.poll(texts('#prompt')).toBe('review, run 2 of 4, answers:');
});

test('a plain untitled file that is thrown away is said to be gone', async () => {
  await plainUntitled();
  await answerOnce();
  await code.command('View: Revert and Close Editor');
  await expect.poll(texts('#notice')).toMatch(/Untitled-\d is gone/);
});

test('a graph that was hidden during a reload and the first save finds its pattern', async () => {
  await newPattern();
  await answerInPanel();
  await code.open('settings.json');
  expect(await code.page.locator('.tab.active', { hasText: 'Graph: ' }).count()).toBe(0);
  await code.reload();
  await code.focusFirstGroup();
  await saveAs('late.yaml');
  await tab('Graph: ').click();
  await expect.poll(texts('#prompt')).toBe('review, run 2 of 3, answers:');
});
