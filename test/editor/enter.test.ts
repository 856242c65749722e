// What Enter does while a list of suggestions is open, in the real editor with its default settings.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { KEY_MS } from './typing';
import { startVsCode } from './vscode';

const PATTERN = `id: notes
category: writing
defaults:
  max_iterations: 3
nodes:
  - id: polish_again
    kind: llm
    artifacts:
      primary: memo_sources.md
  - id: polish
    kind: llm
    artifacts:
      primary: memo.md
  - id: grade
    kind: judge
edges:
  - from: grade
    to: polish
    when: judge.score >= 0.8
`;

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({ 'typed.pattern.yaml': '', 'plain.yaml': '' });
  await code.startServer();
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const type = (text) => code.page.keyboard.type(text, { delay: KEY_MS });
const listOffers = (label) => expect.poll(code.focusedSuggestion).toBe(label);
const shows = (text) => expect.poll(code.shownText).toContain(text);

async function press(...keys) {
  for (const key of keys) await code.page.keyboard.press(key);
}

/** Opens a text, with the cursor at its `‸`. */
async function openAt(marked, name = 'typed.pattern.yaml') {
  writeFileSync(join(code.folder, name), marked.replace('‸', ''));
  await code.open(name);
  const before = marked.slice(0, marked.indexOf('‸')).split('\n');
  await press('Control+Home', ...before.slice(1).map(() => 'ArrowDown'), 'End');
  await expect.poll(() => code.textOf('.statusbar')).toContain(`Ln ${before.length}, Col ${before.at(-1).length + 1}`);
}

/** Opens the pattern without the value of one line. */
const openWithout = (key, value) => openAt(PATTERN.replace(`${key}: ${value}\n`, `${key}:‸\n`));

describe('Enter keeps a value, and starts an indented line', () => {
  test.each([
    ['primary', 'memo.md', 'memo_sources.md', '      '],
    ['when', 'judge.score >= 0.8', 'judge.score >= 0.85', '    '],
    ['to', 'polish', 'polish', '    '],
  ])('%s: %s', async (key, value, offered, indent) => {
    await openWithout(key, value);
    await type(` ${value}`);
    await listOffers(offered);
    await press('Enter');
    await shows(`${key}: ${value}\n${indent}\n`);
  });

  test.each([
    ['kind', 'judge', 'llm', 'judge'],
    ['max_iterations', '3', '3', '1'],
  ])('%s, with the server stopped in mid-line', async (key, old, offered, value) => {
    await openWithout(key, old);
    await type(' ');
    await listOffers(offered);
    code.stopServerForThisTest();
    await type(`${value}\n`);
    await expect.poll(code.shownText).toMatch(new RegExp(`${key}: ${value}\n +\n`));
  });

  test('in a new file, before it is known for a pattern', async () => {
    await openAt('# Summaries of meetings\n‸', 'plain.yaml');
    await type('id: meet');
    await listOffers('meetings');
    await type('\nversion');
    await shows('id: meet\nversion');
  });

  test('in an untitled file', async () => {
    await code.command('File: New Untitled Text File');
    await code.editorHasFocus('Untitled-');
    await code.command('Change Language Mode');
    await code.page.locator('.quick-input-box input[placeholder*="Language"]').fill('yaml');
    await code.row('(yaml)').click();
    await type('# Summaries of meetings\nid: meet');
    await listOffers('meetings');
    await type('\nversion');
    await shows('id: meet\nversion');
  });

  test('at each of several cursors', async () => {
    await openAt('edges:\n  - to:‸\n  - to:\nnodes:\n  - id: polish\n');
    await code.command('Add Cursor Below');
    await type(' pol');
    await listOffers('polish');
    await type('\n#');
    await expect.poll(code.shownText).toMatch(/(?: {2}- to: pol\n +#\n){2}/);
  });

  test('in a field of a snippet', async () => {
    await openAt('nodes:\n  - id: polish\nedges:\n  -‸');
    await type(' edg');
    await listOffers('edge');
    await press('Tab');
    await type('pol');
    await listOffers('polish');
    await press('Enter');
    await expect.poll(code.shownText).toMatch(/from: pol\n +\n {4}to: target/);
  });

  test('after a choice was made in an earlier list', async () => {
    await openWithout('to', 'polish');
    await type(' ');
    await listOffers('finalize');
    await press('ArrowDown', 'Escape');
    await type('pol');
    await listOffers('polish_again');
    await press('Enter');
    await shows('to: pol\n    \n');
  });
});

describe('a value is accepted', () => {
  test.each([
    [['Tab'], 'finalize'],
    [['ArrowDown', 'Enter'], 'polish_again'],
    [['ArrowUp', 'Enter'], 'grade'],
    [['PageDown', 'Enter'], 'grade'],
    [['Control+Space', 'Enter'], 'finalize'],
  ])('by %j', async (keys, value) => {
    await openWithout('to', 'polish');
    await type(' ');
    await listOffers('finalize');
    await press(...keys);
    await shows(`to: ${value}\n    when`);
  });

  test('by Enter, from a list that was asked for and then narrowed', async () => {
    await openAt(PATTERN.replace('to: polish', 'to: ‸'));
    await press('Control+Space');
    await listOffers('finalize');
    await type('gr');
    await listOffers('grade');
    await press('Enter');
    await shows('to: grade\n    when');
  });
});

test('Enter completes a key once it is begun, and leaves its value to the author', async () => {
  await openAt('nodes:\n  - id: polish\n   ‸');
  await type(' ');
  await listOffers('kind');
  await type('\nki');
  await press('Enter');
  await listOffers('llm');
  await type('\n#');
  await expect.poll(code.shownText).toMatch(/id: polish\n *\n {4}kind: \n +#/);
});

test.each([
  ['a key of its own', 'id: a\ntitle: meetings\nname:‸'],
  ['a list at the top', '- title: meetings\n- name:‸'],
])('in YAML with %s, Enter accepts as it does without us', async (_, marked) => {
  await openAt(marked, 'plain.yaml');
  await type(' meet');
  await listOffers('meetings');
  await press('Enter');
  await shows('name: meetings');
});
