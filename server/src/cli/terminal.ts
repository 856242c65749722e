import { t } from '@vscode/l10n';
import { NAME } from '../host/product';
import { visible } from '../wording/names';

export function complain(message: string): void {
  process.stderr.write(`${NAME}: ${visible(message)}\n`);
}

const CODES = { error: '1;31', warning: '1;33', info: '1;36', good: '32', bold: '1', frame: '34' };
export type Paint = (colour: keyof typeof CODES, text: string) => string;

export function painterFor(stream: { isTTY?: boolean }, env = process.env): Paint {
  const hasColour = stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  return (colour, text) => (hasColour ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text);
}

const CLEAR_LINE = '\r\x1b[K';

/** Silent on a short run. On a terminal one line is kept up to date; in a log a line is added now and then. */
export class Progress {
  private due: number;
  private isShown = false;

  constructor(
    private readonly total: number,
    private readonly stream: { isTTY?: boolean; write(text: string): unknown } = process.stderr,
    private readonly now = Date.now,
  ) {
    this.due = now() + (stream.isTTY ? 1000 : 10_000);
  }

  update(done: number): void {
    if (this.now() < this.due) return;
    const { isTTY = false } = this.stream;
    const line = t('Checked {done} of {total} files', { done, total: this.total });
    this.stream.write(isTTY ? CLEAR_LINE + line : `${line}\n`);
    this.isShown = isTTY;
    this.due = this.now() + (isTTY ? 100 : 10_000);
  }

  clear(): void {
    if (this.isShown) this.stream.write(CLEAR_LINE);
    this.isShown = false;
  }
}
