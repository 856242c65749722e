import type { FileState, View } from '../src/panel-messages';
import { remember } from './memory';
import { byId, onClick } from './page';

const ZOOM_STEP = 1.25;
const SCALES = { least: 0.05, most: 4, mostWhenFitted: 1.25, leastReadable: 0.7 };
const PAN_STEP = 48;
const MARGIN = 12;
const DRAG_THRESHOLD = 4;
/** The share of the panel that a click on "more" moves by. */
const PAGE = 0.7;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** For each side, the button that says there is more, and the axis and direction in which it moves the picture. */
const SIDES = [
  ['more-left', 'x', 1],
  ['more-right', 'x', -1],
  ['more-above', 'y', 1],
  ['more-below', 'y', -1],
] as const;

/** Pan and zoom. Once the user has moved the view, it stays as it is when the picture or the panel changes. */
export class Viewport {
  private readonly frame = byId('viewport');
  private readonly canvas = byId('canvas');
  private wanted: FileState['view'];
  private view: View = { x: 0, y: 0, scale: 1 };
  /** The last press of the mouse moved the view, so it was not a click. */
  dragged = false;

  constructor() {
    const { frame } = this;
    onClick('zoom-in', () => this.zoom(ZOOM_STEP));
    onClick('zoom-out', () => this.zoom(1 / ZOOM_STEP));
    onClick('fit', () => this.choose('whole'));
    for (const [id, axis, sign] of SIDES) {
      onClick(id, () => {
        const size = axis === 'x' ? frame.clientWidth : frame.clientHeight;
        const distance = sign * Math.min(size * PAGE, this.hidden(axis, sign) + MARGIN);
        this.pan(axis === 'x' ? distance : 0, axis === 'y' ? distance : 0);
      });
    }
    frame.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    frame.addEventListener('pointerdown', (event) => this.drag(event));
    frame.addEventListener('keydown', (event) => this.onKey(event));
    const resizes = new ResizeObserver(() => this.apply());
    resizes.observe(frame);
    resizes.observe(this.canvas);
  }

  restore(view: FileState['view']): void {
    this.wanted = view;
    this.apply();
  }

  bringIntoView(shape: Element): void {
    const frame = this.frame.getBoundingClientRect();
    const { left, right, top, bottom } = shape.getBoundingClientRect();
    const dx = Math.max(0, frame.left + MARGIN - left) + Math.min(0, frame.right - MARGIN - right);
    const dy = Math.max(0, frame.top + MARGIN - top) + Math.min(0, frame.bottom - MARGIN - bottom);
    if (Math.abs(dx) + Math.abs(dy) >= 1) this.pan(dx, dy);
  }

  /** A view of the whole picture, if that is readable or the user asked for it. Otherwise, a view of its start. */
  private fitted(): View {
    const { offsetWidth: width, offsetHeight: height } = this.canvas;
    const { clientWidth, clientHeight } = this.frame;
    const [across, down] = [(clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height];
    const whole = Math.max(SCALES.least, Math.min(across, down, SCALES.mostWhenFitted));
    if (whole >= SCALES.leastReadable || this.wanted === 'whole')
      return { x: (clientWidth - width * whole) / 2, y: (clientHeight - height * whole) / 2, scale: whole };
    const scale = Math.max(SCALES.leastReadable, Math.min(across, 1));
    const entry = this.canvas.querySelector<SVGGraphicsElement>('.start')?.getBBox();
    const room = clientWidth - width * scale;
    const centred = clientWidth / 2 - (entry ? entry.x + entry.width / 2 : 0) * scale;
    const x = room >= 0 ? room / 2 : Math.max(room, Math.min(0, centred));
    return { x, y: MARGIN - (entry?.y ?? 0) * scale, scale };
  }

  /** How much of the picture lies beyond a side. */
  private hidden(axis: 'x' | 'y', sign: number): number {
    const { canvas, frame, view } = this;
    const [size, room] =
      axis === 'x' ? [canvas.offsetWidth, frame.clientWidth] : [canvas.offsetHeight, frame.clientHeight];
    return size === 0 ? 0 : sign > 0 ? -view[axis] : view[axis] + size * view.scale - room;
  }

  private apply(): void {
    this.view = typeof this.wanted === 'object' ? this.wanted : this.fitted();
    const { x, y, scale } = this.view;
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    // The picture has a blank margin of its own.
    for (const [id, axis, sign] of SIDES) byId(id).hidden = this.hidden(axis, sign) <= MARGIN * scale;
  }

  private choose(view: View | 'whole'): void {
    remember({ view });
    this.restore(view);
  }

  private pan(dx: number, dy: number): void {
    const { x, y, scale } = this.view;
    this.choose({ x: x + dx, y: y + dy, scale });
  }

  private zoom(factor: number, atX = this.frame.clientWidth / 2, atY = this.frame.clientHeight / 2): void {
    const { x, y, scale: before } = this.view;
    const scale = Math.min(SCALES.most, Math.max(SCALES.least, before * factor));
    const change = scale / before;
    this.choose({ x: atX - (atX - x) * change, y: atY - (atY - y) * change, scale });
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top } = this.frame.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey)
      this.zoom(ZOOM_STEP ** -Math.max(-1, Math.min(1, event.deltaY / 50)), event.clientX - left, event.clientY - top);
    else this.pan(-event.deltaX, -event.deltaY);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.pan(arrow[0] * PAN_STEP, arrow[1] * PAN_STEP);
    else if (event.key === '+' || event.key === '=') this.zoom(ZOOM_STEP);
    else if (event.key === '-') this.zoom(1 / ZOOM_STEP);
    else if (event.key === '0') this.choose('whole');
    else return;
    event.preventDefault();
  }

  private drag(press: PointerEvent): void {
    if (press.button !== 0) return;
    const { x, y, scale } = this.view;
    const release = new AbortController();
    this.dragged = false;
    const move = ({ clientX, clientY, buttons }: PointerEvent): void => {
      const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
      if (buttons === 0) release.abort();
      else this.dragged ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
      if (buttons !== 0 && this.dragged) this.choose({ x: x + dx, y: y + dy, scale });
    };
    window.addEventListener('pointermove', move, { signal: release.signal });
    window.addEventListener('pointerup', () => release.abort(), { signal: release.signal });
  }
}
