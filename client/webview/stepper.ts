import { t } from '@vscode/l10n';
import type { Refused, RunView } from '../../server/src/lsp/requests';
import { remember } from './memory';
import { byId, element, host, onClick } from './page';
import { showSteps } from './step-list';
import type { Viewport } from './viewport';

const PLAY_STEP_MS = 450;
const LONGEST_PLAY_MS = 12_000;

/** Lets the user step through a run. It keeps only the answers, and asks the server where they lead. */
export class Stepper {
  /** The answers as the user gave them. An edit of the file changes where they lead, but never the answers. */
  private answers: readonly string[] = [];
  /** The answers that the last request to the server was for. */
  private tried: readonly string[] | 'worst' = [];
  private run: RunView | undefined;
  /** How many of the run's steps are shown so far. */
  private shown = 0;
  private lastAsked = 0;
  private timer: number | undefined;
  private isOpen = false;
  /** The view follows a step that the user takes, and stays put for an edit or a restored run. */
  private follows = false;
  /** The next run from the server is shown a step at a time. */
  private plays = false;
  /** Why some of the answers are not played. */
  private skipped = '';

  constructor(private readonly viewport: Viewport) {
    onClick('step-through', () => this.choose(this.isOpen ? undefined : []));
    onClick('back', () => this.choose(this.answersShown().slice(0, -1)));
    onClick('restart', () => this.choose([]));
    onClick('worst', () => {
      this.follows = true;
      this.ask('worst', true);
    });
    onClick('save-scenario', () => host.postMessage({ type: 'save-scenario', run: { answers: this.answersShown() } }));
  }

  playScenario(answers: readonly string[]): void {
    this.choose(answers);
    this.plays = true;
  }

  /** Restores a file's saved answers. `undefined` closes the stepper. */
  restore(answers: readonly string[] | undefined): void {
    this.run = undefined;
    this.follows = false;
    this.start(answers);
  }

  /** The pattern may have changed: the same answers are tried on the new one. */
  refresh(): void {
    this.follows = false;
    this.ask(this.answers);
  }

  receive(id: number, run: RunView | Refused): void {
    if (id !== this.lastAsked || !this.isOpen) return;
    const { tried } = this;
    if (!('refusal' in run)) {
      this.run = run;
      this.shown = this.plays ? 1 : run.steps.length;
      this.render();
      if (this.plays) this.play(run.steps.length);
    } else if (!run.range && tried !== 'worst' && tried.length > 0) {
      // An edit has removed a route that was chosen. The run is shown as far as it still goes.
      this.ask(tried.slice(0, -1), this.plays, run.refusal);
    } else {
      this.run = undefined;
      this.render(run.refusal);
    }
  }

  private choose(answers: readonly string[] | undefined): void {
    this.follows = true;
    remember({ answers });
    this.start(answers);
  }

  private start(answers: readonly string[] | undefined): void {
    this.isOpen = answers !== undefined;
    this.answers = answers ?? [];
    byId('stepper').hidden = !this.isOpen;
    byId('step-through').setAttribute('aria-pressed', String(this.isOpen));
    if (!this.isOpen) this.run = undefined;
    if (!this.run) this.render();
    this.ask(this.answers);
  }

  private answersShown(): string[] {
    return this.run?.steps.slice(0, this.shown).flatMap(({ answer }) => answer ?? []) ?? [];
  }

  private ask(answers: readonly string[] | 'worst', plays = false, skipped = ''): void {
    clearInterval(this.timer);
    Object.assign(this, { tried: answers, plays, skipped });
    if (this.isOpen) host.postMessage({ type: 'run', id: ++this.lastAsked, answers });
  }

  private play(steps: number): void {
    const stride = Math.ceil((steps * PLAY_STEP_MS) / LONGEST_PLAY_MS);
    this.timer = window.setInterval(() => {
      this.shown = Math.min(steps, this.shown + stride);
      if (this.shown === steps) clearInterval(this.timer);
      if (this.tried === 'worst') this.answers = this.answersShown();
      remember({ answers: this.answers });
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
      (question && `${this.skipped} ${question}`.trim()) ||
      (isPlaying ? t('Step {step} of {steps}', { step: shown, steps: run.steps.length }) : (run?.summary ?? ''));

    const hadFocus = byId('answers').contains(document.activeElement);
    const buttons = (waiting?.answers ?? []).map((answer, i) => {
      const button = element('button', waiting?.labels[i] ?? answer, 'primary');
      button.addEventListener('click', () => this.choose([...this.answersShown(), answer]));
      return button;
    });
    byId('answers').replaceChildren(...buttons);
    byId<HTMLButtonElement>('back').disabled = this.answersShown().length === 0;
    if (hadFocus) (buttons[0] ?? byId('back')).focus();

    byId<HTMLButtonElement>('save-scenario').disabled = !run || isPlaying || waiting !== undefined;

    const current = showSteps(steps, waiting?.box);
    if (current && this.follows) this.viewport.bringIntoView(current);
  }
}
