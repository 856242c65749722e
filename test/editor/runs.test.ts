import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { example } from '../support/engine';
import { recordedReviews } from '../support/recorded-reviews';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

const MANY = 'test/fixtures/runs/many';
const rework = { route: 'rework', reason: 'It has no <b>date</b>.' };

let code: Awaited<ReturnType<typeof startVsCode>>;
let runs: Record<string, string>;
beforeAll(async () => {
  runs = await recordedReviews(example('review-loop'), { passed: [rework, { route: 'approve' }], crashed: [rework] });
  code = await startVsCode({
    ...Object.fromEntries(
      readdirSync(MANY).map((name) => [`many/${name.replace('pattern', 'notes')}`, readFileSync(join(MANY, name))]),
    ),
    'review.jsonl': runs.passed,
    'twin.pattern.yaml': example('review-loop').replace('id: release_notes', 'id: twin'),
    'nested.jsonl': readFileSync('test/fixtures/runs/in-a-subgraph.js.jsonl'),
    'updates.jsonl': '{"search": {"tries": 1}}\n',
  });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { inPanel, texts, button, box, showGraph } = panelOf(() => code);
const lens = (title) => code.page.locator('.codelens-decoration a', { hasText: title });

async function openRun(name) {
  await code.command('Pattern YAML: Open Run…');
  const input = code.page.locator('.quick-input-box input');
  await expect.poll(() => input.inputValue()).toContain(code.folder);
  await input.fill(join(code.folder, name));
  await code.row(basename(name)).waitFor();
  await code.page.keyboard.press('Enter');
}

test('a run of generated code is stepped through and saved as a scenario, which a changed edge then fails', async () => {
  const { keyboard } = code.page;
  await code.open('review-loop.pattern.yaml');
  await lens('worst case').waitFor();
  await openRun('review.jsonl');
  await expect.poll(texts('#summary')).toBe('5 of at most 7 steps in release_notes');
  await expect.poll(texts('.arrow.loop text')).toBe('rework|×1|×1');
  await button('Step forward').click();
  await expect.poll(texts('#steps li:last-child')).toContain('Reason: It has no <b>date</b>.');
  await button('Step forward').click();
  await expect.poll(texts('#steps li:last-child')).toMatch(/artifacts: .*Out now.* → .*Out on 1 March/);
  await code.screenshot('run-on-pattern');
  await button('Step back').click();
  await expect.poll(texts('.current .title')).toBe('review');

  await button('Save as scenario').click();
  await code.page.locator('.quick-input-box input').fill('passes on the second try');
  await keyboard.press('Enter');
  await expect
    .poll(code.shownText)
    .toMatch(
      /name: "?passes on the second try"?\n +answers: \[rework, approve\]\n +visits: \[write, review, improve, review, finalize\]/,
    );

  await lens('Play').waitFor();
  await code.clickWord('to: review', 'review', 2);
  await keyboard.type('write');
  await keyboard.press('Escape');
  await expect.poll(texts('#report')).toContain('OFF_PATTERN');
  await code.command('Problems: Focus on Problems View');
  await expect
    .poll(() => code.textOf('.markers-panel'))
    .toContain("The scenario 'passes on the second try' fails. After 'improve' the run goes to 'write'");
  await code.screenshot('scenario-failed');
});

test('the user says which of two patterns was run, and the run stays there when it is recorded anew', async () => {
  const outside = join(code.folder, '../out');
  const record = (recording) => {
    mkdirSync(outside);
    writeFileSync(join(outside, 'last.jsonl'), recording);
  };
  record(runs.crashed);
  await code.open('twin.pattern.yaml');
  await code.command('View: Keep Editor');
  await code.open('review-loop.pattern.yaml');
  await openRun('../out/last.jsonl');
  await expect.poll(texts('#rivals button')).toBe('review-loop.pattern.yaml|twin.pattern.yaml');
  await code.screenshot('run-rivals');
  await button('twin.pattern.yaml').click();
  await expect.poll(texts('#summary')).toBe('4 of at most 7 steps in twin');
  expect(await button('Save as scenario').isDisabled()).toBe(true);
  expect(await texts('#no-scenario')()).toContain('failed');
  await code.screenshot('run-crashed');

  await code.focusFirstGroup();
  await code.open('code-repair.pattern.yaml');
  rmSync(outside, { recursive: true });
  await expect.poll(texts('#notice')).toContain('last.jsonl');
  record(runs.passed);
  await expect.poll(texts('#summary')).toBe('5 of at most 7 steps in twin');
  await code.reload();
  await box('review').waitFor({ timeout: 60_000 });
  expect(await texts('#summary')()).toBe('5 of at most 7 steps in twin');
  expect(await texts('#run-pattern option')()).toContain('review-loop.pattern.yaml');

  await button('Save as scenario').click();
  const input = code.page.locator('.quick-input-box input');
  await input.fill(' ');
  await expect.poll(() => code.textOf('.quick-input-message')).toContain('A scenario needs a name.');
  await input.fill('on the twin');
  await code.page.keyboard.press('Enter');
  await expect.poll(code.shownText).toContain('on the twin');
  expect(await code.textOf('.tab.dirty')).toBe('twin.pattern.yaml');
});

test('a run without a pattern is shown on the graph that it walked, with its clue, and outlives a reload', async () => {
  await code.open('nested.jsonl');
  await code.command('Pattern YAML: Open Run…');
  await box('evaluate').waitFor();
  expect(await texts('.arrow.loop text')()).toBe('×5|×4');
  expect(await texts('#report')()).toContain('NODE_WROTE_NOTHING');
  expect(await button('Save as scenario').isDisabled()).toBe(true);
  for (const _ of [1, 2]) await button('Step forward').click();
  await expect.poll(texts('#steps .change')).toMatch(/tries: 0 → 1.*It changed no key/);
  await code.screenshot('run-as-walked');
  await code.reload();
  await box('evaluate').waitFor({ timeout: 60_000 });
  expect(await texts('#prompt')()).toBe('Step 3 of 11');

  await code.focusFirstGroup();
  await code.open('updates.jsonl');
  await code.command('Pattern YAML: Open Run…');
  await expect.poll(texts('#notice')).toContain('stream_mode="debug"');
  await button('Close run').click();
  await code.editorHasFocus('updates.jsonl');
});

test('a folder of runs is opened from the Explorer, and the hover has its figures until it is closed', async () => {
  const { keyboard } = code.page;
  const item = (name) => code.page.locator('.explorer-item').getByText(name, { exact: true });
  await code.command('File: Focus on Files Explorer');
  await item('many').click({ button: 'right' });
  await code.page.getByRole('menuitem', { name: 'Open Folder of Runs…' }).hover();
  await keyboard.press('Enter');
  await expect.poll(texts('#summary')).toBe('20 runs of release_notes');
  expect(await texts('.arrow.forced text')()).toContain('×3');
  expect(await texts('#report')()).toContain('17 finished and 3 forced');

  await button('Fit').click();
  await code.page.locator('.editor-group-container.active .tab', { hasText: 'Runs: many' }).waitFor();
  await item('code-repair.pattern.yaml').click();
  await expect.poll(code.shownText).toContain('id: build_repair');
  await code.page.locator('.tab.active', { hasText: 'Runs: many' }).waitFor();
  await code.focusFirstGroup();
  await code.open('notes.yaml');
  await code.expectWholeHover('max_iterations', 'max_iterations', 'would have lost');
  expect(await texts('#summary')()).toBe('20 runs of release_notes');
  await code.screenshot('many-runs');
  await button('Close runs').click();
  await expect.poll(texts('#summary')).toContain('worst case');
  await code.hover.waitFor({ state: 'hidden' });
  await code.expectWholeHover('max_iterations', 'max_iterations', 'bounds a loop');
  expect(await code.textOf('.monaco-hover')).not.toContain('would have lost');
  await code.command('View: Close Primary Side Bar');
});

test('scenarios are added for every edge, played from a lens, and saved from the step-through', async () => {
  await showGraph('code-repair');
  await code.command('Pattern YAML: Add Scenarios for Every Edge');
  await code.page.keyboard.press('Control+End');
  await expect.poll(code.shownText).toContain('outcome: forced');
  await lens('Play').last().click();
  await expect.poll(texts('#prompt')).toBe('Forced to finalize after 9 steps.');
  await button('Restart').click();
  await inPanel('#answers').getByText('green').click();
  await button('Save as scenario').click();
  await code.page.locator('.quick-input-box input').fill('at once');
  await code.page.keyboard.press('Enter');
  await expect.poll(code.shownText).toMatch(/at once"?\n +answers: \[green\]/);
  expect(await code.page.locator('.squiggly-warning').count()).toBe(0);
});
