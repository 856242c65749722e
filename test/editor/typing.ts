// Types into a running editor as a person does: key by key, and with an eye on the indentation alone.
import { expect } from 'vitest';

/** A person's pace, at which lists of suggestions open between the keys. Nothing may rely on it as a wait. */
export const KEY_MS = 90;

/** Of each line, `write` is given what follows the indentation. */
export async function typeLines(code, text, write = (line) => code.page.keyboard.type(line, { delay: KEY_MS })) {
  const { keyboard } = code.page;
  const column = async () => Number(/Col (\d+)/.exec(await code.textOf('.statusbar'))[1]) - 1;
  for (const [i, line] of text.split('\n').entries()) {
    if (i > 0) {
      await keyboard.press('Enter', { delay: KEY_MS });
      await expect.poll(() => code.textOf('.statusbar')).toContain(`Ln ${i + 1},`);
    }
    const indent = line.length - line.trimStart().length;
    for (let at = await column(); at > indent; at = await column()) {
      await keyboard.press('Backspace', { delay: KEY_MS });
      await expect.poll(column).toBeLessThan(at);
    }
    await keyboard.type(' '.repeat(indent - (await column())), { delay: KEY_MS });
    await write(line.trim());
  }
}
