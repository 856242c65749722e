// Writing a pattern by hand, in the real editor with its default settings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { edit, example, marks, sketch } from '../support/engine';
import { KEY_MS, typeLines } from './typing';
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
    'stopped.yaml': '',
    'snippet.yaml': '',
    'misplaced.pattern.yaml': edit(REPAIR, 'defaults:\n  max_iterations: 4', 'max_iterations: 4\ndefaults:'),
    'busy.pattern.yaml': BUSY,
    'slip.pattern.yaml': readFileSync('test/fixtures/slips/limit-not-indented.yaml', 'utf8'),
  });
  await code.startServer();
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const focusedSuggestion = () => code.focusedSuggestion();

async function expectSaved(name, text) {
  await code.screenshot(name);
  await code.page.keyboard.press('Control+s');
  await expect.poll(() => readFileSync(join(code.folder, name), 'utf8')).toBe(text);
}

// `«ki|kind: »` is typed as `ki`, and accepted.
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
      «rou|route_values: »[pass, fail, stuck]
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

test('a three-route loop is typed into an empty file, with keys accepted by Enter and values by Tab', async () => {
  const { keyboard } = code.page;
  const meant = LOOP.replace(/«.*?\|(.*?)»/g, '$1');
  expect([marks(meant), parse(meant).nodes[1].judge.route_values.length]).toEqual([[], 3]);
  await code.open('accepted.yaml');
  await typeLines(code, LOOP, async (line) => {
    for (const [piece, start, whole] of line.matchAll(/«(.*?)\|(.*?)»|[^«]+/g)) {
      await keyboard.type(start ?? piece, { delay: KEY_MS });
      if (start === undefined) continue;
      await expect.poll(focusedSuggestion).toBe(whole.replace(/"|: $/g, ''));
      await keyboard.press(whole.includes(': ') ? 'Enter' : 'Tab');
    }
  });
  await expectSaved('accepted.yaml', meant);
});

// Each name that starts another comes after it, and so is typed while the list offers the longer one.
const UNBOUNDED_LOOP = `# Translate a memo, and polish it until it is fluent
id: memo
version: 1
category: writing
description: Polish a translated memo

nodes:
  - id: polish_terms
    kind: llm
    runner:
      mode: plan
      force_tool: web.search
    artifacts:
      primary: memo_terms.md

  - id: polish
    kind: llm
    artifacts:
      primary: memo.md

  - id: proofread
    kind: judge
    judge:
      route_values: [fluent, clumsy, wrong_terms]

edges:
  - from: polish_terms
    to: polish
    when: "approvals_resolved"
  - from: polish
    to: proofread
  - from: proofread
    to: finalize
    when: "judge.route == fluent"
  - from: proofread
    to: polish
    when: "judge.route == clumsy"
  - from: proofread
    to: polish_terms
    when: "judge.route == wrong_terms"

finalize:
  artifact: memo.md
`;

test('a loop is typed with no look at the lists, comes out as typed, is bounded in one click and compiled', async () => {
  await code.open('ignored.yaml');
  await typeLines(code, UNBOUNDED_LOOP);
  await expectSaved('ignored.yaml', UNBOUNDED_LOOP);
  await code.page.keyboard.press('F8');
  await expect.poll(() => code.textOf('.marker-widget')).toContain('can run forever');
  await code.command('Auto Fix');
  await expect.poll(code.squiggles).toBe(0);
  await code.command('Pattern YAML: Compile');
  await expect.poll(() => code.shownText(1)).toContain('"max_iterations": 3');
});

test('with the server stopped before the first key, a loop comes out as typed', async () => {
  const start = UNBOUNDED_LOOP.slice(0, UNBOUNDED_LOOP.indexOf('\n\n  - id: polish\n'));
  code.stopServerForThisTest();
  await code.open('stopped.yaml');
  await typeLines(code, start);
  await expect.poll(code.shownText).toBe(start);
});

test('in an empty file, Ctrl+Space offers whole patterns', async () => {
  await code.open('snippet.yaml');
  await code.page.keyboard.press('Control+Space');
  await expect.poll(focusedSuggestion).toBe('review loop');
  await code.page.keyboard.press('Enter');
  await expect.poll(() => code.textOf('.codelens-decoration')).toContain('worst case 7 steps');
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
