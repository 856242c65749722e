import { t } from '@vscode/l10n';
import type { RecordingView } from '../../server/src/lsp/requests';
import { remember } from './memory';
import { byId, host, onClick } from './page';
import { showSteps } from './step-list';
import type { Viewport } from './viewport';

/** Steps through a recorded run. It shares its part of the panel with the `Stepper`. */
export class Player {
  private recording: RecordingView | undefined;
  private shown = 1;

  constructor(private readonly viewport: Viewport) {
    onClick('to-start', () => this.goTo(1));
    onClick('previous', () => this.goTo(this.shown - 1));
    onClick('next', () => this.goTo(this.shown + 1));
    onClick('to-end', () => this.goTo(Number.POSITIVE_INFINITY));
    onClick('save-recorded', () => {
      const run = this.recording?.scenario;
      if (run && 'answers' in run) host.postMessage({ type: 'save-scenario', run });
    });
  }

  /** Shows a recording at step `shown`. With none, hides the player's controls and brings back the usual ones. */
  show(recording: RecordingView | undefined, shown = this.shown): void {
    Object.assign(this, { recording, shown });
    byId('recorded-tools').hidden = !recording;
    byId('stepper-tools').hidden = !!recording;
    if (!recording) return;
    byId('stepper').hidden = false;
    const refusal = 'refusal' in recording.scenario ? recording.scenario.refusal : '';
    byId<HTMLButtonElement>('save-recorded').disabled = refusal !== '';
    byId('no-scenario').textContent = refusal;
    this.render();
  }

  private goTo(step: number): void {
    this.shown = step;
    const current = this.render();
    remember({ shown: this.shown });
    if (current) this.viewport.bringIntoView(current);
  }

  private render(): SVGElement | undefined {
    const steps = this.recording?.steps ?? [];
    this.shown = Math.max(1, Math.min(steps.length, this.shown));
    byId('prompt').textContent = t('Step {step} of {steps}', { step: this.shown, steps: steps.length });
    // Not `disabled`, which would take the focus from a button that is being pressed by key.
    for (const id of ['to-start', 'previous']) byId(id).ariaDisabled = String(this.shown === 1);
    for (const id of ['next', 'to-end']) byId(id).ariaDisabled = String(this.shown === steps.length);
    return showSteps(steps.slice(0, this.shown));
  }
}
