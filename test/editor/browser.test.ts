// The extension in the web extension host, on a virtual workspace.
import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
afterEach(({ task }) => code.tidyAfter(task));

const { texts, button, box } = panelOf(() => code);
const notifications = () => code.textOf('.notification-list-item-message');
const lens = () => code.textOf('.codelens-decoration');

/** Go to File needs a search provider, which this file system lacks. */
async function open(name) {
  await code.page.locator('.explorer-item', { hasText: name }).first().dblclick();
  await code.page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
  await code.page.locator('.editor-group-container.active .monaco-editor :focus').waitFor({ state: 'attached' });
}

async function acceptName(name) {
  await expect.poll(() => code.page.locator('.quick-input-box input').inputValue()).toContain(name);
  await code.page.keyboard.press('Enter');
}

async function saveAs(name) {
  await acceptName(name);
  await expect.poll(notifications).toContain(`Saved ${name}`);
}

describe('in English', () => {
  beforeAll(async () => {
    const files = {
      '.pattern-yaml.json': '{"maxModelCalls": 2}',
      'many/first.jsonl': readFileSync('test/fixtures/runs/many/run-01.py.jsonl'),
      'many/second.jsonl': readFileSync('test/fixtures/runs/many/run-02.py.jsonl'),
      'nested.jsonl': readFileSync('test/fixtures/runs/in-a-subgraph.js.jsonl'),
    };
    code = await startVsCode(files, undefined, { inBrowser: true });
  });
  afterAll(() => code?.stop());

  test('finding, fix, settings, hover and compile, with no server process', async () => {
    const { keyboard } = code.page;
    const warnings = () => code.page.locator('.squiggly-warning').count();
    await open('unbounded.pattern.yaml');
    await expect.poll(code.squiggles).toBe(1);
    expect(code.serverIds()).toEqual([]);

    await code.clickWord('to: check_tone', 'tone');
    await keyboard.press('Control+.');
    await code.page.locator('.action-widget').first().waitFor();
    await code.clickInMenu('Add max_iterations: 3');
    await keyboard.press('Control+Home');
    await expect.poll(lens).toContain('worst case 7 steps');
    await expect.poll(warnings).toBe(1);
    await code.expectWholeHover('max_iterations', 'max_iterations', 'check_tone runs at most 3 times');
    await code.screenshot('browser');

    await open('.pattern-yaml.json');
    await keyboard.press('Control+a');
    await keyboard.insertText('{ }');
    await keyboard.press('Control+s');
    await open('unbounded.pattern.yaml');
    await expect.poll(lens).toContain('worst case 7 steps');
    await expect.poll(warnings).toBe(0);

    await code.command('Pattern YAML: Compile');
    await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
    await code.command('Pattern YAML: Compile to…');
    await code.row('LangGraph for Python').click();
    await saveAs('unbounded_graph.py');
  });

  test('the panel steps through a pattern and exports it, also after a restart of the server', async () => {
    await open('review-loop.pattern.yaml');
    await expect.poll(lens).toContain('worst case');
    await code.command('Pattern YAML: Restart');
    await code.page.locator('.editor-actions [aria-label^="Show Graph"]').click();
    await box('improve').waitFor();
    await button('Step through').click();
    await expect.poll(texts('#answers button')).toContain('rework');
    await button('SVG').click();
    await saveAs('review-loop.svg');
  });

  test('an export spares a closed pattern, and the manual is rendered', async () => {
    await open('review-loop.pattern.yaml');
    await expect.poll(lens).toContain('worst case');
    await code.command('Pattern YAML: Compile to…');
    await code.row('JSON').click();
    await code.saveDialog('/examples/escalate.pattern.yaml');
    await code.page.locator('.quick-input-widget', { hasText: 'already exists' }).waitFor();
    await code.page.keyboard.press('Enter');
    await expect.poll(notifications).toContain('escalate.pattern.yaml is a pattern');
    await code.pointAt('max_iterations: 3', 'max_iterations');
    await code.hover.getByText('Compare the limits').click();
    await code.panel.locator('table').first().waitFor();
  });

  test('a recorded run is shown with its clue', async () => {
    await open('code-repair.pattern.yaml');
    await code.command('Pattern YAML: Open Run…');
    await code.row('nested.jsonl').click();
    await expect.poll(texts('#report')).toContain('NODE_WROTE_NOTHING');
  });

  test('recordings that are selected together are summed up', async () => {
    const item = (name) => code.page.locator('.explorer-item').getByText(name, { exact: true });
    await item('many').click();
    await item('first.jsonl').click();
    await item('second.jsonl').click({ modifiers: ['Control'] });
    await item('second.jsonl').click({ button: 'right' });
    await code.page.getByRole('menuitem', { name: 'Open Run…' }).hover();
    await code.page.keyboard.press('Enter');
    await expect.poll(texts('#summary')).toBe('2 runs, on the graph that they walked');
    await code.focusFirstGroup();
  });

  test('a new pattern is saved into the workspace, and Check Workspace reads it all', async () => {
    await code.command('Pattern YAML: New Pattern');
    await code.row('straight line').click();
    await acceptName('straight_line.pattern.yaml');
    await expect.poll(lens).toContain('worst case');
    await code.page.locator('.explorer-item', { hasText: 'straight_line.pattern.yaml' }).waitFor();
    await code.command('Pattern YAML: Check Workspace');
    await expect.poll(notifications).toContain('Checked 8 patterns: 1 error');
  });
});

describe('in Korean', () => {
  beforeAll(async () => {
    code = await startVsCode({}, 'ko', { inBrowser: true });
  });
  afterAll(() => code?.stop());

  test('the finding and the panel', async () => {
    await open('unbounded.pattern.yaml');
    await expect.poll(code.squiggles).toBe(1);
    await code.expectWholeHover('to: check_tone', 'check_tone', '루프가 무한히 반복될 수 있습니다');
    await code.command('Pattern YAML: 그래프 보기');
    await expect.poll(texts('.unbounded text')).toBe('경계 없는 루프');
    expect([await button('단계별 실행').count(), code.serverIds()]).toEqual([1, []]);
  });
});
