// Starts a private code-server on loopback with the packaged extension installed, and drives it in Chromium.

import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { expect, onTestFinished, vi } from 'vitest';
import { TOOLS } from '../../scripts/tools.mjs';
import { addMemoryFileSystem, MEMORY_FOLDER } from './memory-workspace';
import { editorHasFocus, focusHasSettled, lensHasArrived, workbenchHasStarted } from './settled';

// Not bin/code-server: that wrapper runs whatever `node` is on PATH.
const NODE = resolve(TOOLS['code-server'], '../../bin/node');
const ENTRY = join(TOOLS['code-server'], 'out/node/entry.js');

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
};

const IN_BROWSER = { 'remote.extensionKind': { 'pattern-yaml.pattern-yaml': ['web'], 'test.memory': ['web'] } };

const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const launchBrowser = () => chromium.launch({ executablePath: TOOLS.chromium, args: BROWSER_FLAGS });

const plain = (text) => text.replaceAll('\u00a0', ' ');

function originOf(server) {
  let log = '';
  return new Promise((found, failed) => {
    const read = (data) => {
      log += data;
      const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (origin) found(origin);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', () => failed(new Error(log)));
  });
}

/** VS Code switches only to a language that has a pack. This one translates nothing, so the workbench stays English. */
function addLanguagePack(data, locale) {
  const main = join(data, 'empty.i18n.json');
  writeFileSync(main, '{"contents": {}}');
  const pack = {
    hash: 'empty',
    extensions: [{ extensionIdentifier: { id: 'test.empty' }, version: '1.0.0' }],
    translations: { vscode: main },
    label: locale,
  };
  writeFileSync(join(data, 'languagepacks.json'), JSON.stringify({ [locale]: pack }));
}

/** Without those that have ended and only wait to be reaped. */
function processesIn(processGroup) {
  return execFileSync('ps', ['-e', '-ww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, group, state]) => Number(group) === processGroup && !state.startsWith('Z'))
    .map(([id, , , ...args]) => ({ id: Number(id), args }));
}

const languageServersIn = (processGroup) =>
  processesIn(processGroup)
    .filter(({ args }) => args.some((arg) => arg.endsWith('server.mjs')))
    .map(({ id }) => id);

/** A child can outlive the server by a moment, and write into a folder that is being removed. */
async function endAllIn(processGroup) {
  if (processesIn(processGroup).length > 0) process.kill(-processGroup, 'SIGKILL');
  await vi.waitUntil(() => processesIn(processGroup).length === 0, { timeout: 30_000 });
}

/**
 * The workspace holds the examples and `files`, and is not trusted.
 * With `inBrowser` it is a virtual one, which VS Code trusts, and the extension runs in the web extension host.
 */
export async function startVsCode(files = {}, locale?, { inBrowser = false } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'pattern-yaml-vscode-'));
  const folder = join(home, 'examples');
  cpSync('examples', folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...SETTINGS, ...(inBrowser && IN_BROWSER) }));
  if (inBrowser) addMemoryFileSystem(join(home, 'extensions'), folder);

  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: '{}' };
  const base = [
    ENTRY,
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  execFileSync(NODE, [...base, '--install-extension', resolve('pattern-yaml.vsix')], { env });
  if (locale) addLanguagePack(join(home, 'data'), locale);
  const flags = [
    ...(locale ? ['--locale', locale] : []),
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    'none',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
    '--ignore-last-opened',
  ];
  const server = spawn(NODE, [...base, ...flags], { env, detached: true });
  let browser: Browser | undefined;
  const stop = async () => {
    await browser?.close();
    await endAllIn(server.pid);
    rmSync(home, { recursive: true, force: true });
  };
  try {
    const origin = await originOf(server);
    browser = await launchBrowser();
    const page = await browser.newPage({
      viewport: { width: 1400, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.goto(`${origin}/?folder=${encodeURIComponent(inBrowser ? MEMORY_FOLDER : folder)}`);
    await page.locator('.explorer-item').first().waitFor({ timeout: 90_000 });
    await workbenchHasStarted(page);
    if (!inBrowser) {
      await page.locator('.statusbar', { hasText: 'Restricted Mode' }).waitFor({ timeout: 90_000 });
      await page.keyboard.press('Control+b');
    }
    const serverIds = () => languageServersIn(server.pid);
    const stopServerForThisTest = () => {
      const [id] = serverIds();
      process.kill(id, 'SIGSTOP');
      onTestFinished(() => void process.kill(id, 'SIGCONT'));
    };
    return { ...controls(page), folder, serverIds, stopServerForThisTest, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function controls(page) {
  const row = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const group = (index) => page.locator('.editor-group-container').nth(index);
  const quickInput = async (text) => {
    await focusHasSettled(page);
    await page.keyboard.press('F1');
    await page.locator('.quick-input-box input').fill(text);
  };
  const command = async (title) => {
    await quickInput(`>${title}`);
    await row(title).click();
  };
  /** Lines are in the page in no particular order. */
  const shownText = (index = 0) =>
    group(index)
      .locator('.view-line')
      .evaluateAll((lines) => lines.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent))
      .then((lines) => plain(lines.join('\n')));

  /** The middle of `word`, on the lowest visible line that contains `line`. */
  const wordAt = (line, word) =>
    group(0)
      .locator('.view-line')
      .evaluateAll(
        (lines, [wantedLine, wantedWord]) => {
          const textOf = (element) => element.textContent.replaceAll('\u00a0', ' ');
          const found = lines
            .sort((a, b) => b.offsetTop - a.offsetTop)
            .find((element) => textOf(element).includes(wantedLine));
          let at = textOf(found).indexOf(wantedWord) + (wantedWord.length >> 1);
          const walker = document.createTreeWalker(found, NodeFilter.SHOW_TEXT);
          while (at >= walker.nextNode().length) at -= walker.currentNode.length;
          const range = new Range();
          range.setStart(walker.currentNode, at);
          range.setEnd(walker.currentNode, at + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        },
        [line, word],
      );

  async function onWord(line, word, act) {
    await expect.poll(shownText).toContain(line);
    await lensHasArrived(group(0));
    const { x, y } = await wordAt(line, word);
    await act(x, y);
  }

  const pointAt = (line, word) => onWord(line, word, (x, y) => page.mouse.move(x, y, { steps: 3 }));
  const textOf = async (selector) => plain((await page.locator(selector).allInnerTexts()).join('\n'));
  const hover = page.locator('.monaco-hover:visible .monaco-hover-content').first();

  const code = {
    page,
    hover,
    row,
    command,
    quickInput,
    shownText,
    panel: page.frameLocator('iframe.webview').frameLocator('#active-frame'),
    focusedSuggestion: () => textOf('.suggest-widget.visible .focused .label-name'),
    squiggles: () => page.locator('.squiggly-error').count(),
    textOf,
    screenshot: (name) => page.screenshot({ path: `test/editor/screenshots/${name}.png`, animations: 'disabled' }),
    async open(name) {
      await quickInput(name);
      await row(name).click();
      await editorHasFocus(page, name);
      const active = page.locator('.editor-group-container.active');
      // The editor stops asking for the lens if it loses the focus first.
      await lensHasArrived(active);
      // The palette has a pattern's commands once the title bar has, and does not add them while it is open.
      if (await active.locator('.codelens-decoration').count())
        await active
          .locator('.editor-actions')
          .getByLabel(/^(?:Show Graph|그래프 보기)/)
          .waitFor();
    },
    editorHasFocus: (name) => editorHasFocus(page, name),
    async focusFirstGroup() {
      await focusHasSettled(page);
      await group(0).locator('.tab.active').click();
      await group(0).locator('.monaco-editor :focus').waitFor({ state: 'attached' });
    },
    async reload() {
      const loaded = page.waitForEvent('load');
      await command('Developer: Reload Window');
      await loaded;
      await workbenchHasStarted(page);
    },
    clickWord: (line, word, clickCount = 1) => onWord(line, word, (x, y) => page.mouse.click(x, y, { clickCount })),
    pointAt,
    async expectWholeHover(line, word, expected) {
      await pointAt(line, word);
      await hover.waitFor();
      await expect.poll(() => textOf('.monaco-hover')).toContain(expected);
      const [whole, visible] = await hover.evaluate((element) => [element.scrollHeight, element.clientHeight]);
      expect(whole).toBeLessThanOrEqual(Math.min(visible, 250));
    },
    /** Menus ignore a click until the mouse has moved. */
    async clickInMenu(text) {
      const { x, y, height } = await page
        .locator('.action-widget .monaco-list-row', { hasText: text })
        .first()
        .boundingBox();
      await page.mouse.move(x + 40, y + height / 2, { steps: 4 });
      await page.mouse.click(x + 44, y + height / 2);
    },
    /** The dialog fills in its own proposal last, which would replace a path that was typed earlier. */
    async saveDialog(path) {
      const input = page.locator('.quick-input-box input');
      await expect.poll(() => input.inputValue()).toMatch(/^\/.*[^/]$/);
      await input.fill(path);
      await page.keyboard.press('Enter');
    },
    async closeAll() {
      await page.keyboard.press('Escape');
      await command('Notifications: Clear All Notifications');
      const tabs = page.locator('.tab');
      for (let left = await tabs.count(); left > 0; left = await tabs.count()) {
        await command('View: Revert and Close Editor');
        await tabs.nth(left - 1).waitFor({ state: 'detached' });
      }
    },
    async startServer() {
      await code.open('code-repair.pattern.yaml');
      await page.locator('.codelens-decoration', { hasText: 'worst case' }).waitFor();
      await code.closeAll();
    },
    async tidyAfter(task) {
      if (task.result.state === 'fail') await code.screenshot(`failed ${task.name.replace(/\W/g, ' ')}`);
      await code.closeAll();
    },
  };
  return code;
}
