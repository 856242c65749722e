// What the commands act on, what an export may replace, and how figures, pages and marks are shown.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { example } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    'review_loop.pattern.yaml': example('review-loop'),
    'other.yaml': example('code-repair'),
    'retry.pattern.yaml': readFileSync('test/fixtures/judge-asks-itself.pattern.yaml', 'utf8')
      .replace('== again"', '== again", odd: 1')
      .replace('kind: judge,', 'kind: judge, odd: 1,'),
  });
  await code.startServer();
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { inPanel, button, showGraph } = panelOf(() => code);
const notifications = () => code.textOf('.notification-list-item-message');

async function openWelcome() {
  await code.command('Help: Welcome');
  // The page moves the focus on to its first step, which would close the palette.
  await code.page.locator('.getting-started-step.expanded:focus').waitFor();
}

async function isInPalette() {
  await code.quickInput('>Pattern YAML:');
  await code.row('New Pattern').waitFor();
  const listed = await code.textOf('.quick-input-list');
  await code.page.keyboard.press('Escape');
  return listed.includes('Pattern YAML: Compile');
}

test('with the focus in Output, a command acts on the pattern in the editor', async () => {
  await code.open('review-loop.pattern.yaml');
  await code.command('Output: Focus on Output View');
  await code.page.locator('.part.panel .monaco-editor :focus').waitFor({ state: 'attached' });
  await code.command('Pattern YAML: Explain Worst Case');
  await expect.poll(() => code.shownText(1)).toContain('7 steps');
  await code.command('View: Toggle Panel Visibility');
});

test('the palette has no command for a closed pattern, with no editor or on the walkthrough', async () => {
  await code.open('review-loop.pattern.yaml');
  await code.command('Pattern YAML: Compile');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
  await code.closeAll();
  expect(await isInPalette()).toBe(false);
  await openWelcome();
  expect(await isInPalette()).toBe(false);
});

test('the palette serves the walkthrough and the graph while a pattern is open', async () => {
  await showGraph('review-loop');
  await code.page.locator('.tab', { hasText: 'Graph: ' }).click();
  expect(await isInPalette()).toBe(true);
  await code.command('View: Close Editor');
  await openWelcome();
  await code.command('Pattern YAML: Explain Worst Case');
  await expect.poll(() => code.shownText(1)).toContain('7 steps');
});

test('two patterns are not offered one file name', async () => {
  for (const [name, offered] of [
    ['review-loop', 'review_loop_graph.py'],
    ['review_loop', 'review_loop_2_graph.py'],
  ]) {
    await code.open(`${name}.pattern.yaml`);
    await code.command('Pattern YAML: Compile to…');
    await code.row('LangGraph for Python').click();
    await expect.poll(() => code.page.locator('.quick-input-box input').inputValue()).toContain(offered);
    await code.page.keyboard.press('Escape');
  }
});

test.each([
  ['the IR', () => code.command('Pattern YAML: Compile to…').then(() => code.row('JSON').click())],
  ['the SVG', () => button('SVG').click()],
])('%s is not written over another pattern', async (_, start) => {
  const other = join(code.folder, 'other.yaml');
  await showGraph('review-loop');
  await start();
  await code.saveDialog(other);
  await code.page.locator('.quick-input-widget', { hasText: 'already exists' }).waitFor();
  await code.page.keyboard.press('Enter');
  await expect.poll(notifications).toContain('other.yaml is a pattern');
  expect(readFileSync(other, 'utf8')).toBe(example('code-repair'));
});

test('with x-stop, the lens leaves room for its commands, and the hover keeps the runtimes apart', async () => {
  await showGraph('escalate');
  const simulate = await code.page.locator('.codelens-decoration a', { hasText: 'Simulate' }).boundingBox();
  const group = await code.page.locator('.editor-group-container').first().boundingBox();
  expect(simulate.x + simulate.width).toBeLessThan(group.x + group.width - 100);
  await code.expectWholeHover('max_iterations: 6', 'max_iterations', 'On euleragent');
  await code.screenshot('stop-hover');
});

test('"Compare the limits" opens a rendered page', async () => {
  await code.open('review-loop.pattern.yaml');
  await code.pointAt('max_iterations: 3', 'max_iterations');
  await code.hover.getByText('Compare the limits').click();
  await expect.poll(() => code.textOf('.tab.active')).toContain('Preview limits.md');
  await inPanel('table').first().waitFor();
});

test("a finding's code in Problems opens a rendered page", async () => {
  await code.open('unbounded.pattern.yaml');
  await code.command('Problems: Focus on Problems View');
  await code.page.locator('.markers-panel a', { hasText: 'UNBOUNDED_CYCLE' }).click();
  await expect.poll(() => code.textOf('.tab.active')).toContain('Preview UNBOUNDED_CYCLE.md');
  await inPanel('h1').getByText('UNBOUNDED_CYCLE').waitFor();
  await code.command('View: Toggle Panel Visibility');
});

test('a warning sign keeps its colour when it is stepped through', async () => {
  const colours = () => inPanel('.mark > path').evaluateAll((all) => all.map((sign) => getComputedStyle(sign).fill));
  await showGraph('retry');
  const before = await colours();
  await button('Step through').click();
  await button('again').click();
  await inPanel('.arrow.warning.visited').first().waitFor();
  await code.screenshot('marks');
  expect(await colours()).toEqual(before);
});
