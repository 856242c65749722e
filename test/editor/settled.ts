// What VS Code goes on doing after a click or a key has returned. Each of these only reads the page until it is done.
import { expect, vi } from 'vitest';

/** `expect.poll` cannot be used in `beforeAll`. */
const until = (read, wanted) => vi.waitFor(async () => expect(await read()).toBe(wanted), { timeout: 30_000 });

/** Until the extensions are loaded, the palette lacks their commands. */
export async function workbenchHasStarted(page) {
  const timeout = 90_000;
  await page.waitForFunction(
    () =>
      ['code/LifecyclePhase/Restored', 'code/didLoadExtensions'].every(
        (mark) => performance.getEntriesByName(mark).length > 0,
      ),
    undefined,
    { timeout },
  );
}

export const editorHasFocus = (page, name) =>
  page
    .locator(`.editor-group-container.active .monaco-editor[data-uri*="${name}"] :focus`)
    .waitFor({ state: 'attached' });

/** Runs in the page. */
function placeOfFocus() {
  const focused = document.activeElement;
  const group = document.querySelector('.editor-group-container.active');
  if (!group.querySelector('.tab')) return 'settled';
  if (focused === document.body) return 'nowhere';
  if (focused.closest('.tabs-container')) return 'on a tab';
  if (focused.matches('iframe.webview')) {
    // A webview polls for its focus, and only then makes its group the active one.
    if (group.querySelector('.editor-instance > .monaco-editor')) return 'in a webview that is not active';
    // It also hands the focus on to its inner frame after a delay.
    return focused.contentDocument.activeElement.id === 'active-frame' ? 'settled' : 'at the edge of a webview';
  }
  return group.contains(focused) || !focused.closest('.editor-group-container')
    ? 'settled'
    : 'in a group that is not active';
}

/** A focus that is still on its way would close the palette when it arrives. */
export const focusHasSettled = (page) => until(() => page.evaluate(placeOfFocus), 'settled');

/** Runs in the page. An editor keeps its lines in place for a lens that is above the view. */
async function awaitsLens(group) {
  // The lines show a key or an edit only from the next frame on.
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const line = [...group.querySelectorAll('.view-line')].find(({ textContent }) => textContent.startsWith('nodes:'));
  if (!line) return false;
  const { top, height } = line.getBoundingClientRect();
  if (top - height < group.querySelector('.monaco-editor').getBoundingClientRect().top) return false;
  return ![...group.querySelectorAll('.codelens-decoration')].some(
    (lens) => Math.abs(lens.getBoundingClientRect().bottom - top) < height / 2,
  );
}

/** A pattern gets a lens above `nodes:`, which moves the lines below it from under the mouse. */
export const lensHasArrived = (group) => until(() => group.evaluate(awaitsLens), false);
