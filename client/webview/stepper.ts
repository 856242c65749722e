import { t } from '@vscode/l10n';
import type { Refused, RunView } from '../../server/src/lsp/requests';
import { byId, element, highlight, host, onClick } from './page';
import type { Viewport } from './viewport';

const PLAY_STEP_MS = 450;
const LONGEST_PLAY_MS = 12_000;
const STEPS_LISTED = 200;

/** Step-through. It only keeps the answers; the server's step function says what they lead to. */
export class Stepper {
  private answers: readonly string[] | 'worst' = [];
  private run: RunView | undefined;
  /** How many of the run's steps are shown so far. */
  private shown = 0;
  private lastAsked = 0;
  private timer: number | undefined;
  private isOpen = false;

  constructor(private readonly viewport: Viewport) {
    onClick('step-through', () => this.toggle(!this.isOpen));
    onClick('back', () => this.ask(this.answersShown().slice(0, -1)));
    onClick('restart', () => this.ask([]));
    onClick('worst', () => this.ask('worst'));
  }

  toggle(open: boolean): void {
    this.isOpen = open;
    byId('stepper').hidden = !open;
    byId('step-through').setAttribute('aria-pressed', String(open));
    this.run = undefined;
    this.ask([]);
    this.render();
  }

  /** The pattern has changed: the same answers are tried on the new one. */
  refresh(): void {
    this.ask(this.run || this.answers === 'worst' ? this.answersShown() : this.answers);
  }

  receive(id: number, run: RunView | Refused): void {
    if (id !== this.lastAsked || !this.isOpen) return;
    if ('refusal' in run) {
      // An edit can remove a route that was chosen earlier.
      if (!run.range && this.answers !== 'worst' && this.answers.length > 0) this.ask([]);
      this.run = undefined;
      this.render(run.refusal);
      return;
    }
    this.run = run;
    this.shown = this.answers === 'worst' ? 1 : run.steps.length;
    this.render();
    if (this.answers === 'worst') this.play(run.steps.length);
  }

  private answersShown(): string[] {
    return this.run?.steps.slice(0, this.shown).flatMap(({ answer }) => answer ?? []) ?? [];
  }

  private ask(answers: readonly string[] | 'worst'): void {
    clearInterval(this.timer);
    this.answers = answers;
    if (this.isOpen) host.postMessage({ type: 'run', id: ++this.lastAsked, answers });
  }

  private play(steps: number): void {
    const stride = Math.ceil((steps * PLAY_STEP_MS) / LONGEST_PLAY_MS);
    this.timer = window.setInterval(() => {
      this.shown = Math.min(steps, this.shown + stride);
      if (this.shown === steps) clearInterval(this.timer);
      this.render();
    }, PLAY_STEP_MS);
  }

  private render(refusal = ''): void {
    const { run, shown } = this;
    const steps = run?.steps.slice(0, shown) ?? [];
    const isPlaying = run !== undefined && shown < run.steps.length;
    const waiting = isPlaying ? undefined : run?.waiting;
    const question =
      waiting &&
      (waiting.count
        ? t('{judge}, run {count}, answers:', { judge: waiting.title, count: waiting.count })
        : t('{judge} answers:', { judge: waiting.title }));
    byId('prompt').textContent =
      refusal ||
      question ||
      (isPlaying ? t('Step {step} of {steps}', { step: shown, steps: run.steps.length }) : (run?.summary ?? ''));

    const hadFocus = byId('answers').contains(document.activeElement);
    const buttons = (waiting?.answers ?? []).map((answer) => {
      const button = element('button', answer, 'primary');
      button.addEventListener('click', () => this.ask([...this.answersShown(), answer]));
      return button;
    });
    byId('answers').replaceChildren(...buttons);
    byId<HTMLButtonElement>('back').disabled = this.answersShown().length === 0;
    if (hadFocus) (buttons[0] ?? byId('back')).focus();

    const list = byId<HTMLOListElement>('steps');
    list.start = Math.max(1, steps.length - STEPS_LISTED + 1);
    list.replaceChildren(
      ...steps.slice(-STEPS_LISTED).map(({ title, answer, count, branch }) => {
        const item = element('li', '');
        item.append(
          element('b', title),
          count ? ` ${t('(run {count})', { count })}` : '',
          answer ? `: ${answer} ` : ' ',
          element('span', branch, 'muted'),
        );
        return item;
      }),
    );
    list.scrollTop = list.scrollHeight;

    highlight(
      'visited',
      steps.flatMap(({ box, arrow }) => [box, arrow]),
    );
    const [current] = highlight('current', [waiting?.box ?? steps.at(-1)?.box]);
    if (current) this.viewport.bringIntoView(current);
  }
}
