import ElkClient, { type ELK } from 'elkjs/lib/elk-api';
import type { Picture } from '../../server/src/lsp/requests';
import { type Layout, layOut } from '../../server/src/output/picture/layout';
import { planned } from '../../server/src/output/picture/plan';
import { drawSvg } from '../../server/src/output/picture/svg';
import { byId } from './page';

/** A webview may start a worker only from a blob. */
async function startElk(url: string): Promise<ELK> {
  const script = URL.createObjectURL(await (await fetch(url)).blob());
  return new ElkClient({ workerFactory: () => new Worker(script), algorithms: ['layered'] });
}

/** Puts pictures on the canvas. They are laid out in a worker, and only when the plan has changed. */
export class Painter {
  private readonly canvas = byId('canvas');
  private elk: Promise<ELK> | undefined;
  private last: { readonly plan: string; readonly layout: Layout } | undefined;
  private markup = '';

  /** Lays the picture out, and returns a function that puts it on the canvas. */
  async prepare(whole: Picture): Promise<() => void> {
    const picture = planned(whole);
    const plan = JSON.stringify(picture.plan);
    this.elk ??= startElk(this.canvas.dataset.worker ?? '');
    if (this.last?.plan !== plan) this.last = { plan, layout: await layOut(picture.plan, await this.elk) };
    const markup = drawSvg(picture, this.last.layout, false);
    return () => this.show(markup);
  }

  clear(): void {
    this.markup = '';
    this.canvas.replaceChildren();
  }

  private show(markup: string): void {
    if (markup === this.markup) return;
    this.markup = markup;
    const svg = new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement;
    for (const shape of svg.querySelectorAll('.box:not(.start, .stub, .missing), .arrow:not([data-key^="start"])')) {
      shape.setAttribute('tabindex', '0');
      shape.setAttribute('role', 'button');
    }
    const focused = this.canvas.querySelector<SVGElement>(':focus')?.dataset.key;
    this.canvas.replaceChildren(svg);
    // The element that had the focus is gone, and the keyboard must not lose its place in the picture.
    if (focused && document.hasFocus())
      (svg.querySelector<SVGElement>(`[tabindex][data-key="${focused}"]`) ?? byId('viewport')).focus({
        preventScroll: true,
      });
  }
}
