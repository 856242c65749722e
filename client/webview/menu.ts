import { t } from '@vscode/l10n';
import type { MenuItem } from '../../server/src/lsp/requests';
import type { ToPanel } from '../src/panel-messages';
import { byId, element, host } from './page';

/** A node or a written edge. The start, the end, a group's frame and the arrow of a limit have no menu. */
const WITH_MENU = '.box.llm, .box.judge, .arrow:not(.forced, [data-key^="start"])';
const MARGIN = 4;

/** The refactorings of a node or an edge. The server words each item, as only it knows the cost. */
export class Menu {
  private readonly menu = byId('menu');
  private asked:
    | { readonly id: number; readonly shape: SVGElement; readonly x: number; readonly y: number }
    | undefined;
  private count = 0;

  constructor() {
    const { menu } = this;
    const canvas = byId('canvas');
    canvas.addEventListener('contextmenu', (event) => this.ask(event, event.clientX, event.clientY));
    canvas.addEventListener('keydown', (event) => {
      if (event.key !== 'ContextMenu' && !(event.key === 'F10' && event.shiftKey)) return;
      const { x, y, width, height } = (event.target as Element).getBoundingClientRect();
      this.ask(event, x + width / 2, y + height / 2);
    });
    // The menu key also sends this event, when it is released over the menu that it has opened.
    menu.addEventListener('contextmenu', (event) => event.preventDefault());
    menu.addEventListener('keydown', (event) => this.onKey(event));
    menu.addEventListener('focusout', ({ relatedTarget }) => menu.contains(relatedTarget as Node) || this.close());
    document.addEventListener('pointerdown', ({ target }) => menu.contains(target as Node) || this.close());
  }

  receive({ id, menu: answer }: Extract<ToPanel, { type: 'menu' }>): void {
    const { menu, asked } = this;
    if (asked?.id !== id) return;
    const reason = 'refusal' in answer ? answer.refusal : undefined;
    const items = 'items' in answer ? answer.items : [];
    menu.replaceChildren(
      ...(items.length > 0 ? items : [{ title: t('No change is offered here'), reason }]).map((item) => this.row(item)),
    );
    menu.hidden = false;
    const fitted = (at: number, size: number, room: number): string =>
      `${Math.max(MARGIN, Math.min(at, room - size - MARGIN))}px`;
    menu.style.left = fitted(asked.x, menu.offsetWidth, innerWidth);
    menu.style.top = fitted(asked.y, menu.offsetHeight, innerHeight);
    (menu.firstElementChild as HTMLElement).focus();
  }

  close(): void {
    const [shape, hadFocus] = [this.asked?.shape, this.menu.contains(document.activeElement)];
    this.asked = undefined;
    if (hadFocus) shape?.focus({ preventScroll: true });
    this.menu.hidden = true;
  }

  private ask(event: Event, x: number, y: number): void {
    // VS Code would open its own menu, whose Cut and Paste mean nothing in a picture.
    event.preventDefault();
    event.stopPropagation();
    const shape = (event.target as Element).closest<SVGElement>(WITH_MENU);
    if (!shape?.dataset.key) return;
    this.asked = { id: ++this.count, shape, x, y };
    host.postMessage({ type: 'menu', id: this.count, key: shape.dataset.key });
  }

  /** An item that cannot be chosen can still get the focus, so that its reason is read out. */
  private row({ title, id, reason }: Omit<MenuItem, 'id'> & Partial<MenuItem>): HTMLElement {
    const row = element('button', title);
    Object.assign(row, { role: 'menuitem', tabIndex: -1, ariaDisabled: String(!id || reason !== undefined) });
    if (reason) row.append(element('small', reason));
    row.addEventListener('pointermove', () => row.focus());
    row.addEventListener('click', () => {
      if (!id || reason) return;
      this.close();
      host.postMessage({ type: 'refactor', refactoring: id });
    });
    return row;
  }

  private onKey(event: KeyboardEvent): void {
    const rows = [...this.menu.querySelectorAll('button')];
    const at = rows.indexOf(document.activeElement as HTMLButtonElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) rows.at(next % rows.length)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') this.close();
    else return;
    event.preventDefault();
  }
}
