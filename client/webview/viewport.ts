import { byId, onClick } from './page';

const ZOOM_STEP = 1.25;
const SCALES = { least: 0.05, most: 4, mostWhenFitted: 1.25, leastReadable: 0.7 };
const PAN_STEP = 48;
const MARGIN = 12;
const DRAG_THRESHOLD = 4;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Pan and zoom. The view stays as it is when the picture changes. */
export class Viewport {
  private readonly frame = byId('viewport');
  private readonly canvas = byId('canvas');
  private x = 0;
  private y = 0;
  private scale = 1;
  /** Until the user moves the view, it adapts to the size of the panel. */
  private adapt: (() => void) | undefined;
  /** The last press of the mouse moved the view, so it was not a click. */
  dragged = false;

  constructor() {
    onClick('zoom-in', () => this.zoom(ZOOM_STEP));
    onClick('zoom-out', () => this.zoom(1 / ZOOM_STEP));
    onClick('fit', () => this.fit());
    this.frame.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    this.frame.addEventListener('pointerdown', (event) => this.drag(event));
    this.frame.addEventListener('keydown', (event) => this.onKey(event));
    new ResizeObserver(() => this.adapt?.()).observe(this.frame);
  }

  fit(leastScale = SCALES.least): void {
    const { offsetWidth: width, offsetHeight: height } = this.canvas;
    const { clientWidth, clientHeight } = this.frame;
    const fitting = Math.min(
      (clientWidth - 2 * MARGIN) / width,
      (clientHeight - 2 * MARGIN) / height,
      SCALES.mostWhenFitted,
    );
    const scale = Math.max(fitting, leastScale);
    this.place((clientWidth - width * scale) / 2, Math.max(MARGIN, (clientHeight - height * scale) / 2), scale);
    const start = this.canvas.querySelector('.start');
    if (start && scale > fitting) this.bringIntoView(start);
    this.adapt = () => this.fit(leastScale);
  }

  /** The whole picture if its text can then be read; otherwise its beginning. */
  showFirst(): void {
    this.fit(SCALES.leastReadable);
  }

  bringIntoView(shape: Element): void {
    const frame = this.frame.getBoundingClientRect();
    const { left, right, top, bottom } = shape.getBoundingClientRect();
    const dx = Math.max(0, frame.left + MARGIN - left) + Math.min(0, frame.right - MARGIN - right);
    const dy = Math.max(0, frame.top + MARGIN - top) + Math.min(0, frame.bottom - MARGIN - bottom);
    if (Math.abs(dx) + Math.abs(dy) >= 1) this.pan(dx, dy);
  }

  private place(x: number, y: number, scale: number): void {
    Object.assign(this, { x, y, scale, adapt: undefined });
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  private pan(dx: number, dy: number): void {
    this.place(this.x + dx, this.y + dy, this.scale);
  }

  private zoom(factor: number, atX = this.frame.clientWidth / 2, atY = this.frame.clientHeight / 2): void {
    const scale = Math.min(SCALES.most, Math.max(SCALES.least, this.scale * factor));
    const change = scale / this.scale;
    this.place(atX - (atX - this.x) * change, atY - (atY - this.y) * change, scale);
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
    else if (event.key === '0') this.fit();
    else return;
    event.preventDefault();
  }

  private drag(press: PointerEvent): void {
    if (press.button !== 0) return;
    const { x, y } = this;
    const release = new AbortController();
    this.dragged = false;
    const move = ({ clientX, clientY, buttons }: PointerEvent): void => {
      const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
      if (buttons === 0) release.abort();
      else this.dragged ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
      if (buttons !== 0 && this.dragged) this.place(x + dx, y + dy, this.scale);
    };
    window.addEventListener('pointermove', move, { signal: release.signal });
    window.addEventListener('pointerup', () => release.abort(), { signal: release.signal });
  }
}
