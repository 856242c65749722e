import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { HEAD, TAIL } from '../support/engine';
import { startVsCode } from './vscode';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    '.pattern-yaml.json': '{}',
    'compose.yaml': 'services:\n  web:\n    when: ready\n',
    'compose.pattern.yaml': readFileSync('examples/unbounded.pattern.yaml', 'utf8'),
    'typed.pattern.yaml': `${HEAD}${TAIL}defaults:\n  max_iterations: 3\n`,
    'team.pattern.yaml': `odd: 1\n${readFileSync('examples/review-loop.pattern.yaml', 'utf8')}`,
  });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const lens = () => code.textOf('.codelens-decoration');
const compileButton = () => code.page.locator('.editor-actions [aria-label^="Compile"]');

test('the package is under 2 MB', () => expect(statSync('pattern-yaml.vsix').size).toBeLessThan(2_000_000));

test('a pattern whose name another language claims is checked, also as the first file opened', async () => {
  await code.open('compose.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  expect(await code.textOf('.statusbar')).toContain('Compose');
});

test('squiggle, lightbulb fix, hover and compile, in an untrusted workspace', async () => {
  const { page } = code;
  await code.open('unbounded.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  expect(await code.textOf('.statusbar')).toContain('Restricted Mode');

  await compileButton().click();
  await expect.poll(() => code.textOf('.notification-list-item-message')).toContain('1 error. UNBOUNDED_CYCLE');
  await expect.poll(() => code.textOf('.statusbar')).toContain('Ln 29, Col 19 (10 selected)');
  await code.command('Notifications: Clear All Notifications');
  await code.clickWord('to: check_tone', 'check_tone');
  await code.command('Show or Focus Hover');
  await expect.poll(() => code.textOf('.monaco-hover')).toContain('check_tone → reword → check_tone');
  await code.screenshot('squiggle');
  await page.keyboard.press('Escape');

  const menu = page.locator('.action-widget', { hasText: 'Add max_iterations: 3' });
  // The lightbulb is placed when the cursor moves while the editor has the focus.
  await code.clickWord('to: check_tone', 'tone');
  await page.locator('.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]').first().click();
  await menu.waitFor();
  await code.screenshot('lightbulb');
  await code.clickInMenu('Add max_iterations: 3');
  await expect.poll(code.squiggles).toBe(0);
  await page.keyboard.press('Control+Home');
  await expect.poll(lens).toContain('worst case 7 steps · recursion_limit 8');
  await expect
    .poll(code.shownText)
    .toMatch(/defaults:\n {2}max_iterations: 3\n[\s\S]*id: reword\s*≤ 2 runs · 4 attempts/);

  await code.pointAt('max_iterations', 'max_iterations');
  await expect
    .poll(() => code.textOf('.monaco-hover'))
    .toMatch(/max_loops bounds no loop[\s\S]*check_tone runs at most 3 times/);
  await code.screenshot('hover');

  await code.command('Pattern YAML: Compile');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
  await code.screenshot('compile');
  expect(readFileSync(join(code.folder, 'unbounded.pattern.yaml'), 'utf8')).not.toContain('max_iterations');
});

test('other YAML gets no commands', async () => {
  await code.open('review-loop.pattern.yaml');
  await compileButton().waitFor();
  await code.open('compose.yaml');
  await compileButton().waitFor({ state: 'detached' });
  await code.quickInput('>Pattern YAML:');
  await code.row('New Pattern').waitFor();
  expect(await code.textOf('.quick-input-list')).not.toContain('Pattern YAML: Compile');
});

test('a loop is typed with completions, and a node is renamed', async () => {
  const { keyboard } = code.page;
  const accept = async (typed, label) => {
    await keyboard.type(typed);
    await keyboard.press('Escape');
    await keyboard.press('Control+Space');
    await expect.poll(() => code.textOf('.suggest-widget.visible .focused .label-name')).toBe(label);
    await keyboard.press('Enter');
  };
  const newLine = async (indent) => {
    for (const key of ['Escape', 'Escape', 'Control+End', 'Enter', 'Shift+Home']) await keyboard.press(key);
    await keyboard.insertText(' '.repeat(indent));
  };
  await code.open('typed.pattern.yaml');
  await expect.poll(code.squiggles).toBeGreaterThan(0);
  await keyboard.press('Control+End');
  await accept('nod', 'nodes');
  await accept('nod', 'node');
  await keyboard.type('write');
  await newLine(2);
  await accept('jud', 'judge');
  await newLine(0);
  await accept('edg', 'edges');
  for (const [i, [from, to, route]] of [
    ['write', 'review'],
    ['review', 'finalize', 'approve'],
    ['review', 'write', 'rework'],
  ].entries()) {
    if (i > 0) await newLine(2);
    await accept(i > 0 ? '- fro' : 'fro', 'from');
    await accept(from.slice(0, 2), from);
    await newLine(4);
    await accept(`to: ${to.slice(0, 2)}`, to);
    if (!route) continue;
    await newLine(4);
    await accept('when: "', `judge.route == ${route}`);
  }
  await expect.poll(lens).toContain('worst case 7 steps');
  expect(await code.shownText()).toMatch(
    /\n {4}judge:\n {6}schema: evaluator_v1\n[\s\S]*\n {4}when: "judge.route == rework"$/,
  );

  await code.clickWord('to: review', 'review');
  await keyboard.press('F2');
  await code.page.locator('.rename-input').fill('검토');
  await keyboard.press('Enter');
  await expect.poll(async () => (await code.shownText()).match(/검토|review/g)).toEqual(Array(4).fill('검토'));
  expect(await code.squiggles()).toBe(0);
  await code.screenshot('typed');
});

test('New Pattern opens an untitled file, which can be simulated and copied as a contract', async () => {
  await code.command('Pattern YAML: New Pattern');
  await code.row('Review loop').click();
  await expect.poll(lens).toContain('worst case 7 steps');
  await code.command('Pattern YAML: Copy Loop Contract');
  await expect.poll(() => code.page.evaluate(() => navigator.clipboard.readText())).toContain('## Loop contract');
  await code.command('Pattern YAML: Simulate');
  for (const [run, answer] of ['rework', 'approve'].entries()) {
    await code.page.locator(`input[placeholder*="run ${run + 1} of 3"]`).waitFor();
    await code.page.keyboard.type(answer);
    await expect.poll(() => code.textOf('.quick-input-list .focused')).toBe(answer);
    await code.page.keyboard.press('Enter');
  }
  await expect.poll(() => code.shownText(1)).toContain('Finished after 5 steps');
  await code.screenshot('simulate');
});

test('Compile to… saves LangGraph code', async () => {
  await code.open('review-loop.pattern.yaml');
  await compileButton().waitFor();
  await code.command('Pattern YAML: Compile to…');
  await code.row('LangGraph for Python').click();
  await expect.poll(() => code.page.locator('.quick-input-box input').inputValue()).toContain('review_loop_graph.py');
  await code.page.keyboard.press('Enter');
  const saved = join(code.folder, 'review_loop_graph.py');
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toContain('RECURSION_LIMIT = 8');
});

test("a settings file applies at once, and a finding's code opens its manual entry", async () => {
  await code.open('team.pattern.yaml');
  await code.page.locator('.squiggly-warning').waitFor();
  writeFileSync(join(code.folder, '.pattern-yaml.json'), '{"rules": {"UNKNOWN_KEY": "error"}}');
  await expect.poll(code.squiggles).toBe(1);
  await code.clickWord('odd: 1', 'odd');
  await code.command('Show or Focus Hover');
  await code.page.locator('.monaco-hover .code-link', { hasText: 'UNKNOWN_KEY' }).click();
  await code.panel.locator('h1', { hasText: 'UNKNOWN_KEY' }).waitFor();
});

test('the settings file is checked against its schema', async () => {
  writeFileSync(join(code.folder, '.pattern-yaml.json'), '{"recursionLimit": "many"}');
  await code.open('.pattern-yaml.json');
  await code.page.locator('.squiggly-warning').waitFor();
  await code.clickWord('many', 'many');
  await code.command('Show or Focus Hover');
  await expect.poll(() => code.textOf('.monaco-hover')).toContain('The recursion_limit that you run LangGraph with');
  writeFileSync(join(code.folder, '.pattern-yaml.json'), '{}');
});

test('a server that died is restarted, as it is by Restart Server', async () => {
  const { serverIds } = code;
  const replaced = (old) => expect.poll(() => serverIds().map((id) => id === old)).toEqual([false]);
  await code.open('review-loop.pattern.yaml');
  await expect.poll(lens).toContain('7 steps');

  const [first] = serverIds();
  process.kill(first, 'SIGKILL');
  await replaced(first);
  const [second] = serverIds();
  await code.clickWord('max_iterations: 3', '3', 2);
  await code.page.keyboard.type('4');
  await expect.poll(lens).toContain('9 steps');

  await code.command('Pattern YAML: Restart Server');
  await replaced(second);
  await code.clickWord('max_iterations: 4', '4', 2);
  await code.page.keyboard.type('5');
  await expect.poll(lens).toContain('11 steps');
});
