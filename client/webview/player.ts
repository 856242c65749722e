import { t } from '@vscode/l10n';
import type { RecordingView } from '../../server/src/lsp/requests';
import { remember } from './memory';
import { byId, element, host, onClick } from './page';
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
    onClick('close-run', () => host.postMessage({ type: 'close-run' }));
    onClick('save-recorded', () => host.postMessage({ type: 'save-scenario', answers: this.recording?.answers ?? [] }));
  }

  /** Shows a recording at step `shown`. With none, hides the player's controls and brings back the usual ones. */
  show(recording: RecordingView | undefined, shown = this.shown): void {
    Object.assign(this, { recording, shown });
    for (const id of ['recorded-tools', 'clues']) byId(id).hidden = !recording;
    for (const id of ['stepper-tools', 'step-through', 'export-svg', 'export-mermaid']) byId(id).hidden = !!recording;
    if (!recording) return;
    byId('stepper').hidden = false;
    const clues = recording.clues.map(({ code, message }) => {
      const item = element('li', '');
      item.append(element('b', code), ` ${message}`);
      return item;
    });
    byId('clues').replaceChildren(...clues, ...recording.notes.map((note) => element('li', note, 'muted')));
    const save = byId<HTMLButtonElement>('save-recorded');
    save.disabled = !recording.answers;
    save.title = recording.answers
      ? ''
      : t('Only a run that follows an open pattern to its end by its answers can be a scenario');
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
