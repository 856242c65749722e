// The panel and the results as parts of the editor: reloads, other files, closed files and the palette.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { templates } from '../../server/src/ide/templates';
import { example } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

const template = (id) => templates().find((candidate) => candidate.id === id).text;

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    'fifteen-nodes.pattern.yaml': readFileSync('test/fixtures/fifteen-nodes.pattern.yaml'),
    'five-rounds.pattern.yaml': example('review-loop').replace('max_iterations: 3', 'max_iterations: 5'),
    'closed.pattern.yaml': example('review-loop'),
    'gate.pattern.yaml': template('score_gate'),
  });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { inPanel, texts, button, box, view, showGraph } = panelOf(() => code);
const tab = (name) => code.page.locator('.tab', { hasText: name });
const closeTab = (name) => tab(name).click({ button: 'middle' });
const clipboard = () => code.page.evaluate(() => navigator.clipboard.readText());

async function answer(...routes) {
  await button('Step through').click();
  for (const [i, route] of routes.entries()) {
    await expect.poll(texts('#prompt')).toContain(`run ${i + 1} of`);
    await button(route).click();
  }
  await expect.poll(texts('#prompt')).toContain(`run ${routes.length + 1} of`);
}

test('each file keeps its view and its run, through a switch and a reload', async () => {
  await showGraph('review-loop');
  await answer('rework');
  await button('Zoom out').click();
  await inPanel('#viewport').press('ArrowLeft');
  const chosen = await view();
  const isAsLeft = async () => {
    await expect.poll(texts('#prompt')).toBe('review, run 2 of 3, answers:');
    expect(await view()).toBe(chosen);
  };

  await code.focusFirstGroup();
  await code.open('code-repair.pattern.yaml');
  await box('verify').waitFor();
  expect(await view()).not.toBe(chosen);
  expect(await inPanel('#stepper').isHidden()).toBe(true);
  await code.open('review-loop.pattern.yaml');
  await isAsLeft();

  await code.reload();
  await box('improve').waitFor({ timeout: 60_000 });
  await isAsLeft();
  expect(await tab('Graph: review-loop').count()).toBe(1);
  await code.clickWord('max_iterations: 3', '3', 2);
  await code.page.keyboard.type('4');
  await expect.poll(texts('#prompt')).toBe('review, run 2 of 4, answers:');
});

test('a picture too large to read whole starts at its entry, and shows that there is more', async () => {
  const signs = () => inPanel('.more:visible').evaluateAll((all) => all.map(({ id }) => id));
  const isInView = (shape) =>
    shape.evaluate((element) => {
      const [own, frame] = [element, element.closest('main')].map((each) => each.getBoundingClientRect());
      return own.top >= frame.top && own.bottom <= frame.bottom && own.left >= frame.left && own.right <= frame.right;
    });
  await showGraph('fifteen-nodes');
  await expect.poll(signs).toContain('more-below');
  expect(await isInView(inPanel('.start'))).toBe(true);
  while (await inPanel('#more-below').isVisible()) await inPanel('#more-below').click();
  expect(await signs()).toContain('more-above');
  await button('Fit').click();
  expect([await signs(), await isInView(inPanel('svg'))]).toEqual([[], true]);
  await code.focusFirstGroup();
  await code.open('code-repair.pattern.yaml');
  await box('verify').waitFor();
  expect([await signs(), await isInView(inPanel('svg'))]).toEqual([[], true]);
});

test('answers outlive a limit that passes through 1, and the boxes stay where they are', async () => {
  await showGraph('five-rounds');
  await answer('rework', 'rework', 'rework');
  const place = await box('improve').boundingBox();
  await code.clickWord('max_iterations: 5', '5', 2);
  await code.page.keyboard.type('1');
  await expect.poll(texts('#prompt')).toContain('Forced to finalize');
  await code.page.keyboard.type('0');
  await expect.poll(texts('#prompt')).toBe('review, run 4 of 10, answers:');
  expect(await box('improve').boundingBox()).toEqual(place);
});

test('with its file closed, it still exports, serves the palette and leads to the source', async () => {
  await showGraph('closed');
  await closeTab('closed.pattern.yaml');
  await tab('closed.pattern.yaml').waitFor({ state: 'detached' });
  await button('Mermaid').click();
  await expect.poll(clipboard).toContain('flowchart TD');
  await code.command('Pattern YAML: Copy Loop Contract');
  await expect.poll(clipboard).toContain('## Loop contract');
  await box('improve').click();
  await expect.poll(texts('.at-cursor .title')).toBe('improve');
});

test('an unsaved pattern that was thrown away is said to be gone', async () => {
  await code.command('Pattern YAML: New Pattern');
  await code.row('Straight line').click();
  await code.page.locator('.editor-actions [aria-label^="Show Graph"]').click();
  await box('outline').waitFor();
  await code.command('View: Revert and Close Editor');
  await expect.poll(texts('#notice')).toContain('straight_line.pattern.yaml is gone');
});

test('a result follows the buffer, says when it cannot, and serves the palette', async () => {
  const { keyboard } = code.page;
  await code.open('review-loop.pattern.yaml');
  await code.page.locator('.codelens-decoration', { hasText: 'worst case' }).waitFor();
  await code.command('Pattern YAML: Compile');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
  await code.clickWord('max_iterations: 3', '3', 2);
  await keyboard.type('x');
  await expect.poll(() => code.shownText(1)).toMatch(/OUT OF DATE. This pattern has 1 error.*"max_iterations": 3/s);
  await keyboard.press('Backspace');
  await keyboard.type('6');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 6');
  expect(await code.shownText(1)).not.toContain('OUT OF DATE');

  await tab('review-loop.ir.json').click();
  await code.command('Pattern YAML: Explain Worst Case');
  await expect.poll(() => code.shownText(1)).toContain('13 steps');
  await code.clickWord('max_iterations: 6', '6', 2);
  await keyboard.type('2');
  await expect.poll(() => code.shownText(1)).toContain('5 steps');
});

test('Simulate says which condition each score stands for', async () => {
  await code.open('gate.pattern.yaml');
  await code.page.locator('.codelens-decoration', { hasText: 'worst case' }).waitFor();
  await code.command('Pattern YAML: Simulate');
  await code.row('(judge.score < 0.85)').click();
  await code.page.locator('input[placeholder*="run 2 of 3"]').waitFor();
  await code.page.keyboard.press('Escape');
  await expect.poll(() => code.shownText(1)).toMatch(/grade needs an answer: graded@[\d.]+ \(judge.score >= 0.85\)/);
});

test('a new pattern is saved under the name of its template, and never over another', async () => {
  for (const name of ['review_loop.pattern.yaml', 'review_loop_2.pattern.yaml']) {
    const path = join(code.folder, name);
    await code.command('Pattern YAML: New Pattern');
    await code.row('Review loop').click();
    await tab(name).waitFor();
    await expect.poll(code.shownText).toContain('id: review_loop');
    expect(existsSync(path)).toBe(false);
    await code.page.keyboard.press('Control+s');
    await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8')).toBe(template('review_loop'));
    await code.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  }
});

test('results and the step-through follow a new pattern through its first save', async () => {
  await code.command('Pattern YAML: New Pattern');
  await code.row('Score gate').click();
  await code.page.locator('.editor-actions [aria-label^="Show Graph"]').click();
  await answer('graded@0 (judge.score < 0.85)');
  await code.focusFirstGroup();
  await code.command('Pattern YAML: Explain Worst Case');
  await expect.poll(() => code.shownText(1)).toContain('7 steps');
  await code.page.keyboard.press('Control+s');
  await code.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('7 steps');
  await code.clickWord('max_iterations: 3', '3', 2);
  await code.page.keyboard.type('4');
  await expect.poll(() => code.shownText(1)).toMatch(/^score_gate: worst case 9 steps/);
  await tab('Graph: score_gate').click();
  await expect.poll(texts('#prompt')).toBe('grade, run 2 of 4, answers:');
});

test('Check Workspace lists the findings of files that are not open, and follows them', async () => {
  const problems = () => code.textOf('.markers-panel');
  await code.command('Pattern YAML: Check Workspace');
  await expect.poll(() => code.textOf('.notification-list-item-message')).toMatch(/^Checked \d+ patterns: 1 error/);
  await expect.poll(problems).toMatch(/unbounded.pattern.yaml.*can run forever/s);
  writeFileSync(join(code.folder, 'unbounded.pattern.yaml'), example('review-loop'));
  await expect.poll(problems).not.toContain('unbounded.pattern.yaml');
  writeFileSync(join(code.folder, 'fresh.yaml'), example('unbounded'));
  await expect.poll(problems).toMatch(/fresh.yaml.*can run forever/s);
});

test("the extension's page has no broken picture or link", async () => {
  await code.page.locator('.activitybar [aria-label^="Extensions"]').first().click();
  await code.page.locator('.extension-list-item', { hasText: 'Pattern YAML' }).first().click();
  await inPanel('h2').getByText('Try it').waitFor();
  const targets = await inPanel('body').evaluate((body) =>
    [...body.querySelectorAll('img, a[href]:not([href^="#"])')].map(({ outerHTML }) => outerHTML),
  );
  expect(targets).toEqual([]);
});
