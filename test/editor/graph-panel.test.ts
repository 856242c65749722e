import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { CLI } from '../support/cli';
import { BOUNDED } from '../support/engine';
import { panelOf } from './panel';
import { startVsCode } from './vscode';

const MARKUP = '<img src=x>&amp;';

let code: Awaited<ReturnType<typeof startVsCode>>;
beforeAll(async () => {
  code = await startVsCode({
    ...Object.fromEntries(
      ['thirty-nodes', 'fifteen-nodes', 'judge-asks-itself'].map((name) => [
        `${name}.pattern.yaml`,
        readFileSync(`test/fixtures/${name}.pattern.yaml`),
      ]),
    ),
    'large.pattern.yaml': chainOfLoops(196),
    'huge.pattern.yaml': chainOfLoops(1000),
    'markup.pattern.yaml': BOUNDED.replaceAll('mend', `"${MARKUP}"`),
  });
});
afterEach(({ task }) => code.tidyAfter(task));
afterAll(() => code?.stop());

const { inPanel, texts, button, box, view, showGraph } = panelOf(() => code);

test('it follows the typing, leads to the source, and steps to a forced finalize', async () => {
  const { keyboard } = code.page;
  await showGraph('unbounded');
  expect(await texts('.unbounded text')()).toContain('UNBOUNDED');
  expect(await inPanel('.arrow.error .mark').count()).toBe(1);
  expect(await button('Step through').isDisabled()).toBe(true);
  await code.screenshot('graph-unbounded');

  await button('Zoom out').click();
  const zoomed = await view();
  await button('Add max_iterations: 3').click();
  await expect.poll(texts('#summary')).toBe('worst case 7 steps · recursion_limit 8');
  await code.clickWord('max_iterations: 3', '3', 2);
  await keyboard.type('2');
  await expect.poll(texts('.forced text')).toBe('forced on run 2');
  expect(await view()).toBe(zoomed);

  await keyboard.type(': [');
  await expect.poll(texts('#notice')).toContain('Stale');
  expect(await inPanel('.stale .box').count()).toBe(5);
  for (const _ of ': [') await keyboard.press('Backspace');
  await inPanel('#notice').waitFor({ state: 'hidden' });

  await code.clickWord('id: answer', 'answer');
  await expect.poll(texts('.at-cursor .title')).toBe('answer');
  await box('reword').click();
  await expect.poll(texts('.at-cursor .title')).toBe('reword');
  await inPanel('.arrow text').getByText('curt').click();
  await expect.poll(texts('.at-cursor text')).toBe('curt');

  await button('Step through').click();
  for (const run of [1, 2]) {
    await expect.poll(texts('#prompt')).toBe(`check_tone, run ${run} of 2, answers:`);
    await button('curt').click();
  }
  await expect.poll(texts('#prompt')).toBe('Forced to finalize after 5 steps.');
  expect(await inPanel('.forced.visited').count()).toBe(1);
  await code.screenshot('graph-stepped');
  await code.clickWord('to: reword', 'reword', 2);
  await keyboard.type('re');
  await expect.poll(texts('#prompt')).toContain('UNKNOWN_NODE');
  await keyboard.type('word');
  await expect.poll(texts('#prompt')).toBe('Forced to finalize after 5 steps.');
  await button('Step back').click();
  await button('kind').click();
  await expect.poll(texts('#prompt')).toBe('Finished after 5 steps.');
  await button('Play the worst case').click();
  await expect.poll(texts('#prompt')).toBe('Forced to finalize after 5 steps.');
});

test('it works by keyboard, and exports what the command line does', async () => {
  await showGraph('review-loop');
  const fitted = await view();
  await inPanel('#viewport').press('ArrowDown');
  expect(await view()).not.toBe(fitted);
  await inPanel('#viewport').press('0');
  expect(await view()).toBe(fitted);
  await box('improve').press('Enter');
  await expect.poll(texts('.at-cursor .title')).toBe('improve');

  const exported = (format) =>
    execFileSync(process.execPath, [CLI, 'graph', 'examples/review-loop.pattern.yaml', '--format', format], {
      encoding: 'utf8',
    });
  await button('Mermaid').click();
  await expect.poll(() => code.page.evaluate(() => navigator.clipboard.readText())).toBe(exported('mermaid'));
  await button('SVG').click();
  await expect.poll(() => code.page.locator('.quick-input-box input').inputValue()).toContain('review-loop.svg');
  await code.page.keyboard.press('Enter');
  const saved = join(code.folder, 'review-loop.svg');
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toBe(exported('svg'));
});

test('names stay text, nothing may be loaded, and a huge pattern is said to be one', async () => {
  await showGraph('markup');
  expect(await texts('.title')()).toContain(MARKUP);
  expect(await inPanel('img').count()).toBe(0);
  expect(await inPanel('meta[http-equiv]').getAttribute('content')).toMatch(
    /^default-src 'none'; style-src 'nonce-\w+'; script-src 'nonce-\w+';/,
  );
  await code.open('large.pattern.yaml');
  await expect.poll(() => inPanel('.box').count(), { timeout: 30_000 }).toBeGreaterThan(196);
  await code.open('huge.pattern.yaml');
  await expect.poll(texts('#notice')).toContain('too large to draw');
});

test.each(['Light Modern', 'Dark High Contrast', 'Dark Modern'])(
  'in %s, every text fits its box and no two overlap',
  async (theme) => {
    await code.command('Preferences: Color Theme');
    await code.page.locator('input[placeholder^="Select Color Theme"]').fill(theme);
    await code.row(theme).click();
    await showGraph('review-loop');
    for (const [name, title] of Object.entries({
      'code-repair': 'verify',
      'nested-judges': '번역',
      'parallel-research': 'filings',
      'thirty-nodes': 'triage',
      'judge-asks-itself': 'draft',
      'fifteen-nodes': 'update_crm',
      unbounded: 'reword',
      escalate: 'ask_person',
      'review-loop': 'improve',
    })) {
      await code.open(`${name}.pattern.yaml`);
      await box(title).waitFor();
      if (name !== 'unbounded')
        await code.page.locator('.codelens-decoration', { hasText: 'worst case' }).waitFor({ state: 'attached' });
      const faults = await inPanel('svg').evaluate((svg) => {
        const all = [...svg.querySelectorAll('text')].map((text) => ({
          text,
          at: text.getBBox(),
          shape: text.parentNode.querySelector(':scope > .shape')?.getBBox(),
        }));
        const overlap = (a, b) =>
          Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1 &&
          Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 3;
        return all
          .filter(
            ({ at, shape }, i) =>
              (shape && at.width > shape.width - 8) || all.slice(0, i).some((other) => overlap(at, other.at)),
          )
          .map(({ text }) => text.textContent);
      });
      expect(faults).toEqual([]);
      await code.screenshot(`${name} ${theme}`);
    }
  },
);
