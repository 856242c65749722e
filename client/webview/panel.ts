import { config, t } from '@vscode/l10n';
import { PICTURE_STYLE } from '../../server/src/output/picture/style';
import type { ToPanel } from '../src/panel-messages';
import { fileOf, recall, remember, rememberMove } from './memory';
import { Menu } from './menu';
import { byId, highlight, host, onClick } from './page';
import { Painter } from './painter';
import { Player } from './player';
import { showReport } from './report';
import { listenToRunBar, showRunBar } from './run-bar';
import { Stepper } from './stepper';
import { Viewport } from './viewport';

type News = Extract<ToPanel, { type: 'picture' | 'no-picture' }>;

config({ contents: byId('messages').textContent });
const painter = new Painter();
const viewport = new Viewport();
const stepper = new Stepper(viewport);
const player = new Player(viewport);
const menu = new Menu();
const canvas = byId('canvas');
/** The document whose picture is on the canvas. */
let drawnUri: string | undefined;
/** For recorded runs, the pattern that they are drawn on. */
let drawnOn: string | undefined;
let cursorKey: string | undefined;
/** The latest message that came while a layout was under way. */
let waiting: News | undefined;
let isBusy = false;

function setState({ notice = '', fix = '', canRun = false }): void {
  Object.assign(byId('notice'), { textContent: notice, hidden: !notice });
  Object.assign(byId('fix'), { textContent: fix, hidden: !fix });
  for (const part of [canvas, byId('report')]) part.classList.toggle('stale', notice !== '');
  // The next picture brings its own run, and says whether that can be saved.
  if (notice) byId<HTMLButtonElement>('save-recorded').disabled = true;
  const button = byId<HTMLButtonElement>('step-through');
  button.disabled = !canRun && byId('stepper').hidden === true;
  button.title = canRun ? '' : t('Only a pattern without errors can be run');
}

async function showPicture({
  subject,
  bar,
  picture,
  fix,
  canRun,
  sections,
  recording,
  play,
}: Extract<News, { type: 'picture' }>): Promise<void> {
  const paint = await painter.prepare(picture);
  const uri = fileOf(subject);
  if (waiting && fileOf(waiting.subject) !== uri) return;
  paint();
  highlight('at-cursor', [cursorKey]);
  byId('summary').textContent = picture.summary;
  const kept = recall(subject);
  const isNew = drawnUri !== uri;
  const hasMoved = drawnOn !== subject.runs?.placement.pattern;
  drawnUri = uri;
  drawnOn = subject.runs?.placement.pattern;
  showRunBar(subject.runs, bar);
  showReport(sections);
  if (isNew) stepper.restore(kept.answers);
  if (play) stepper.playScenario(play);
  else if (!isNew) stepper.refresh();
  player.show(recording, kept.shown ?? 1);
  setState({ fix, canRun });
  if (isNew) viewport.restore(kept.view);
  else if (hasMoved) {
    remember({ view: undefined });
    viewport.restore(undefined);
  }
}

function showNoPicture({ subject, bar, reason, stale }: Omit<Extract<News, { type: 'no-picture' }>, 'type'>): void {
  const keepsPicture = stale && drawnUri === fileOf(subject) && drawnOn === subject.runs?.placement.pattern;
  recall(subject);
  showRunBar(subject.runs, bar);
  if (!keepsPicture) {
    drawnUri = undefined;
    painter.clear();
    showReport();
    byId('summary').textContent = '';
    stepper.restore(undefined);
    player.show(undefined);
  }
  setState({
    notice:
      keepsPicture && !bar?.isReading
        ? t('Stale: this is the last picture that could be drawn. {reason}', { reason })
        : reason,
  });
}

async function show(latest: News): Promise<void> {
  waiting = latest;
  if (isBusy) return;
  isBusy = true;
  while (waiting) {
    const news: News = waiting;
    waiting = undefined;
    try {
      if (news.type === 'picture') await showPicture(news);
      else showNoPicture(news);
    } catch (error) {
      showNoPicture({
        subject: news.subject,
        bar: news.bar,
        reason: t('The layout failed: {cause}', { cause: String(error) }),
        stale: true,
      });
    }
  }
  isBusy = false;
}

function followMove(from: string, to: string): void {
  rememberMove(from, to);
  // Treat the next picture as new, so that it restores the moved file's view and answers.
  if (drawnUri === to) drawnUri = undefined;
}

function showCursor(key: string | undefined): void {
  cursorKey = key;
  highlight('at-cursor', [key]);
}

function revealSource(target: EventTarget | null): void {
  const key = target instanceof Element ? target.closest<SVGElement>('[data-key]')?.dataset.key : undefined;
  if (key) host.postMessage({ type: 'reveal', key });
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
  if (data.type === 'picture' || data.type === 'no-picture') void show(data);
  else if (data.type === 'moved') followMove(data.from, data.to);
  else if (data.type === 'menu') menu.receive(data);
  else if (data.type === 'cursor') showCursor(data.key);
  else if (data.type === 'run') stepper.receive(data.id, data.run);
});
canvas.addEventListener('click', ({ target }) => viewport.dragged || revealSource(target));
canvas.addEventListener('keydown', ({ key, target }) => (key === 'Enter' || key === ' ') && revealSource(target));
document.addEventListener('keyup', ({ key, target }) => {
  if (key === 'Tab' && target instanceof SVGElement) viewport.bringIntoView(target);
});
listenToRunBar();
onClick('fix', () => host.postMessage({ type: 'fix' }));
onClick('export-svg', () => host.postMessage({ type: 'export', format: 'svg' }));
onClick('export-mermaid', () => host.postMessage({ type: 'export', format: 'mermaid' }));

// A constructed sheet needs no exception in the content security policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(PICTURE_STYLE);
document.adoptedStyleSheets = [sheet];
host.postMessage({ type: 'ready' });
