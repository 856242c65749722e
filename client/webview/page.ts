import type { FromPanel, PanelState } from '../src/panel-messages';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): PanelState | undefined;
  setState(state: PanelState): void;
};

export const host = acquireVsCodeApi();

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Creates an element with `textContent`, so that an author's text is never read as HTML. */
export function element(tag: string, text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener('click', action);
}

/** Gives a class to the picture's elements with these keys, and takes it from all others. */
export function highlight(className: string, keys: readonly (string | undefined)[]): SVGElement[] {
  const wanted = new Set(keys);
  return [...document.querySelectorAll<SVGElement>('[data-key]')].filter((shape) =>
    shape.classList.toggle(className, wanted.has(shape.dataset.key)),
  );
}
