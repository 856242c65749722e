import { t } from '@vscode/l10n';
import type { Picture } from '../../server/src/lsp/requests';
import { PICTURE_STYLE } from '../../server/src/output/picture/style';
import { drawSvg } from '../../server/src/output/picture/svg';
import type { ToPanel } from '../src/panel-messages';
import { byId, highlight, host, onClick } from './page';
import { Stepper } from './stepper';
import { Viewport } from './viewport';

const viewport = new Viewport();
const stepper = new Stepper(viewport);
const canvas = byId('canvas');
/** The document and the picture on the canvas. */
let drawn: { uri: string; picture: string } | undefined;

function paint(picture: Picture): void {
  const svg = new DOMParser().parseFromString(drawSvg(picture, false).markup, 'image/svg+xml').documentElement;
  for (const shape of svg.querySelectorAll('.box:not(.start, .stub, .missing), .arrow:not([data-key^="start"])')) {
    shape.setAttribute('tabindex', '0');
    shape.setAttribute('role', 'button');
  }
  canvas.replaceChildren(svg);
}

function setState({ notice = '', fix = '', canRun = false }): void {
  Object.assign(byId('notice'), { textContent: notice, hidden: !notice });
  Object.assign(byId('fix'), { textContent: fix, hidden: !fix });
  canvas.classList.toggle('stale', notice !== '');
  const button = byId<HTMLButtonElement>('step-through');
  button.disabled = !canRun && byId('stepper').hidden === true;
  button.title = canRun ? '' : t('Only a pattern without errors can be run');
}

function showPicture({ uri, picture, fix, canRun }: Extract<ToPanel, { type: 'picture' }>): void {
  const isNewDocument = drawn?.uri !== uri;
  const identity = JSON.stringify(picture);
  if (drawn?.picture !== identity) paint(picture);
  drawn = { uri, picture: identity };
  byId('summary').textContent = picture.summary;
  if (isNewDocument) stepper.toggle(false);
  setState({ fix, canRun });
  if (isNewDocument) viewport.showFirst();
  else stepper.refresh();
}

function showNoPicture({ uri, reason, stale }: Extract<ToPanel, { type: 'no-picture' }>): void {
  const keepsPicture = stale && drawn?.uri === uri;
  if (!keepsPicture) {
    drawn = undefined;
    canvas.replaceChildren();
    byId('summary').textContent = '';
    stepper.toggle(false);
  }
  setState({
    notice: keepsPicture ? t('Stale: this is the last picture that could be drawn. {reason}', { reason }) : reason,
  });
}

function revealSource(target: EventTarget | null): void {
  const key = target instanceof Element ? target.closest<SVGElement>('[data-key]')?.dataset.key : undefined;
  if (key) host.postMessage({ type: 'reveal', key });
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
  if (data.type === 'picture') showPicture(data);
  else if (data.type === 'no-picture') showNoPicture(data);
  else if (data.type === 'cursor') highlight('at-cursor', [data.key]);
  else if (data.type === 'run') stepper.receive(data.id, data.run);
});
canvas.addEventListener('click', ({ target }) => viewport.dragged || revealSource(target));
canvas.addEventListener('keydown', ({ key, target }) => (key === 'Enter' || key === ' ') && revealSource(target));
document.addEventListener('keyup', ({ key, target }) => {
  if (key === 'Tab' && target instanceof SVGElement) viewport.bringIntoView(target);
});
onClick('fix', () => host.postMessage({ type: 'fix' }));
onClick('export-svg', () => host.postMessage({ type: 'export', format: 'svg' }));
onClick('export-mermaid', () => host.postMessage({ type: 'export', format: 'mermaid' }));

// A constructed sheet needs no exception in the content security policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(PICTURE_STYLE);
document.adoptedStyleSheets = [sheet];
host.postMessage({ type: 'ready' });
