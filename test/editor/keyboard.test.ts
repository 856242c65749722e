// Writing a pattern by hand, in the real editor with its default settings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { edit, example, marks, sketch } from '../support/engine';
import { startVsCode } from './vscode';

const REPAIR = example('code-repair');
const BUSY = sketch(
  Array.from(
    { length: 9 },
    (_, i) => `a_long_judge_name>a_long_node_name_${i}:route_${i} a_long_node_name_${i}>a_long_judge_name`,
  )
    .concat('a_long_judge_name>finalize:ok')
    .join(' '),
);

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    'accepted.yaml': '',
    'ignored.yaml': '',
    'snippet.yaml': '',
    'routes.pattern.yaml': edit(REPAIR, 'route_values: [green, red, stuck]', 'rou'),
    'misplaced.pattern.yaml': edit(REPAIR, 'defaults:\n  max_iterations: 4', 'max_iterations: 4\ndefaults:'),
    'busy.pattern.yaml': BUSY,
    'slip.pattern.yaml': readFileSync('test/fixtures/slips/limit-not-indented.yaml', 'utf8'),
  });
  // Starts the server.
  await code.open('code-repair.pattern.yaml');
  await code.page.locator('.codelens-decoration', { hasText: 'worst case' }).waitFor();
  await code.closeAll();
});
afterEach(async ({ task }) => {
  if (task.result.state === 'fail') await code.screenshot(`failed ${task.name.replace(/\W/g, ' ')}`);
  await code.closeAll();
});
afterAll(() => code?.stop());

const KEY_MS = 90;
const focusedSuggestion = () => code.textOf('.suggest-widget.visible .focused .label-name');
const column = async () => Number(/Col (\d+)/.exec(await code.textOf('.statusbar'))[1]) - 1;

// `«ki|kind: »` is typed as `ki` and accepted, or else typed out as `kind: `.
const LOOP = `id: repair
version: 1
category: code
«des|description: »Write a patch, and test it until the tests pass
defaults:
  «max_i|max_iterations: »5
nodes:
  - id: write
    «ki|kind: »«l|llm»
    runner:
      mode: «ex|execute»
  - id: test
    kind: «ju|judge»
    judge:
      «rou|route_values: [»pass, fail, stuck]
  - id: search
    kind: llm
    runner:
      mode: plan
      «for|force_tool: »«web.s|web.search»
edges:
  - from: «wr|write»
    to: «te|test»
  - from: test
    to: «fi|finalize»
    when: «"judge.route == p|"judge.route == pass"»
  - from: test
    to: write
    when: "judge.route == fail"
  - from: test
    to: «se|search»
    when: «"judge.route == s|"judge.route == stuck"»
  - from: search
    to: write
finalize:
  artifact: fix.diff`;

async function typeLoop(name, accepts) {
  const { keyboard } = code.page;
  await code.open(name);
  for (const [i, line] of LOOP.split('\n').entries()) {
    if (i > 0) {
      // The time that a finger takes to get there.
      await code.page.waitForTimeout(KEY_MS);
      // The list must close by itself. How soon it does depends on the machine.
      await expect.poll(focusedSuggestion, { timeout: 3000 }).toBe('');
      await keyboard.press('Enter');
      await expect.poll(() => code.textOf('.statusbar'), { timeout: 3000 }).toContain(`Ln ${i + 1},`);
    }
    const indent = line.search(/\S/);
    while ((await column()) > indent) await keyboard.press('Backspace', { delay: KEY_MS });
    await keyboard.type(' '.repeat(indent - (await column())), { delay: KEY_MS });
    for (const [piece, start, whole] of line.trim().matchAll(/«(.*?)\|(.*?)»|[^«]+/g)) {
      await keyboard.type(start === undefined ? piece : accepts ? start : whole, { delay: KEY_MS });
      if (start === undefined || !accepts) continue;
      await expect.poll(focusedSuggestion, { timeout: 10_000 }).toBe(whole.replace(/"|: \[?$/g, ''));
      await keyboard.press('Enter');
      await code.page.waitForTimeout(3 * KEY_MS);
    }
  }
  await code.screenshot(name);
  await keyboard.press('Control+s');
}

test.each([
  ['accepted.yaml', true],
  ['ignored.yaml', false],
])('a three-route loop is typed key by key into an empty %s', async (name, accepts) => {
  const meant = LOOP.replace(/«.*?\|(.*?)»/g, '$1');
  expect([marks(meant), parse(meant).nodes[1].judge.route_values.length]).toEqual([[], 3]);
  await typeLoop(name, accepts);
  await expect.poll(() => readFileSync(join(code.folder, name), 'utf8'), { timeout: 5000 }).toBe(meant);
});

test('in an empty file, Ctrl+Space offers whole patterns', async () => {
  await code.open('snippet.yaml');
  await code.page.keyboard.press('Control+Space');
  await expect.poll(focusedSuggestion).toBe('review loop');
  await code.page.keyboard.press('Enter');
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('worst case 7 steps');
});

test('after the route_values completion, a closing bracket is typed over', async () => {
  const { keyboard } = code.page;
  await code.open('routes.pattern.yaml');
  await expect.poll(code.squiggles).toBeGreaterThan(0);
  await code.clickWord('      rou', 'rou');
  await keyboard.press('End');
  await keyboard.press('Control+Space');
  await expect.poll(focusedSuggestion).toBe('route_values');
  await keyboard.press('Enter');
  await expect.poll(code.shownText).toContain('route_values: []');
  await keyboard.type('green, red, stuck]', { delay: KEY_MS });
  await expect.poll(code.shownText).toContain('route_values: [green, red, stuck]\n');
});

test('a slip is marked on its line, and mended from the keyboard', async () => {
  await code.open('slip.pattern.yaml');
  await expect.poll(code.squiggles).toBe(1);
  await code.clickWord('max_iterations', 'max_iterations');
  await code.command('Auto Fix');
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('worst case 7 steps');
});

test.each([
  ['code-repair', 'max_iterations', 'max_iterations', 'verify runs at most 4 times'],
  ['code-repair', 'max_loops', 'max_loops', '6 attempts in all'],
  ['misplaced', 'max_iterations', 'max_iterations', 'no limit is in force'],
  ['code-repair', 'id: verify', 'verify', 'Judge of the loop'],
  ['code-repair', 'mode: plan', 'mode', 'one of execute, plan'],
  ['busy', 'id: a_long_judge', 'a_long_judge', 'Judge of the loop'],
  ['unbounded', 'to: check_tone', 'check_tone', 'can run forever'],
])('in %s, the hover on %s shows whole beside the graph', async (name, line, word, shown) => {
  await code.open(`${name}.pattern.yaml`);
  await code.page.locator('.editor-actions [aria-label^="Show Graph"]').click();
  await code.panel.locator('svg').waitFor();
  await code.expectWholeHover(line, word, shown);
  await code.screenshot(`hover ${name} ${word}`);
});

test('the hover links to the page on limits, which opens offline', async () => {
  await code.open('code-repair.pattern.yaml');
  await code.page.locator('.codelens-decoration').first().waitFor();
  await code.pointAt('max_iterations', 'max_iterations');
  await code.hover.getByText('Compare the limits').click();
  await expect.poll(code.shownText).toContain('Four limits that are easy to mix up');
});
