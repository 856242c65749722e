// The package's public face: text goes in, and what the command line prints comes out. See docs/library.md.
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import type {
  CheckOptions,
  CompileOptions,
  GraphOptions,
  Language,
  NamedRecording,
  RuntimeOptions,
  SimulateOptions,
  TraceOptions,
} from '../api/options';
import type { CheckResult, Comparison, Explanation, FixResult, Simulation, Trace, TraceSummary } from '../api/results';
import { LANGUAGES, useLanguage } from '../host/language';
import { PICTURES, RUNTIMES, TARGETS } from '../output/formats';
import { BOM } from '../syntax/lines';
import { bytesOf, errorOf, fileOf, oneOf, optionsIn, plain, soundPatternOf, sourcesOf } from './arguments';
import { checkResult, withSafeFixes } from './check';
import { layOutOnThisThread } from './layout';

export { InputError, PatternError } from '../api/errors';
export type * from '../api/options';
export type * from '../api/results';

/** The findings of a pattern and, if it has no errors, its worst case. One entry of `validate --format json`. */
export async function check(text: string, options?: CheckOptions): Promise<CheckResult> {
  const file = fileOf(text, options);
  return plain(checkResult(file, file.reported));
}

/** Applies the safe fixes, as `validate --fix` does. */
export async function fix(text: string, options?: CheckOptions): Promise<FixResult> {
  const { file, fixed } = withSafeFixes(fileOf(text, options));
  return {
    ...plain(checkResult(file, file.reported, fixed)),
    text: (text.startsWith(BOM) ? BOM : '') + file.analysis.document.text,
  };
}

/** The worst case, node by node and loop by loop. Throws a `PatternError` for a pattern with errors. */
export async function explain(text: string): Promise<Explanation> {
  return JSON.parse(await soundPatternOf(text).explain('json'));
}

/** One run, step by step. Throws a `PatternError` for a pattern with errors. */
export async function simulate(text: string, options: SimulateOptions): Promise<Simulation> {
  const { answers, worst = false } = optionsIn(options);
  const areAnswers = Array.isArray(answers) && answers.every((answer) => typeof answer === 'string');
  if (worst ? answers !== undefined : !areAnswers)
    throw new InputError(t('simulate needs either answers, as a list of strings, or worst: true.'));
  return JSON.parse(await soundPatternOf(text).simulate(answers ?? 'worst', 'json'));
}

/** What a change means, and what it costs. Throws a `PatternError` if the new text has errors; the old one may. */
export async function diff(oldText: string, newText: string): Promise<Comparison> {
  return plain(await soundPatternOf(newText).changesSince(fileOf(oldText).analysis));
}

/** The text of the IR, or of a module for LangGraph. Throws a `PatternError` for a pattern with errors. */
export async function compile(text: string, options?: CompileOptions): Promise<string> {
  const { target = 'ir', runtime: module } = optionsIn(options);
  return soundPatternOf(text).compile(oneOf('target', target, Object.keys(TARGETS)), module);
}

/** The text of the module that patterns share if they are compiled with `runtime`. */
export async function runtime(options: RuntimeOptions): Promise<string> {
  const { target } = optionsIn(options);
  const choices = Object.keys(RUNTIMES);
  if (target === undefined)
    throw new InputError(t('runtime needs a target. The choices are {choices}.', { choices: choices.join(', ') }));
  return RUNTIMES[oneOf('target', target, choices)]();
}

/** The text of a picture, with any errors marked. Throws a `PatternError` if errors keep it from being drawn. */
export async function graph(text: string, options?: GraphOptions): Promise<string> {
  const { format = 'svg' } = optionsIn(options);
  const file = fileOf(text, options);
  const picture = await file.graph(oneOf('format', format, Object.keys(PICTURES)), layOutOnThisThread);
  if ('text' in picture) return picture.text;
  throw file.sound ? new InputError(picture.refusal) : errorOf(file);
}

/** Why a recorded run went round. Throws a `PatternError` if it is given a pattern with errors. */
export async function trace(
  recording: string | AsyncIterable<Uint8Array | string>,
  options?: TraceOptions,
): Promise<Trace> {
  const { pattern } = optionsIn(options);
  const sound = pattern === undefined ? undefined : soundPatternOf(pattern);
  const [{ diagnosisOf, recordingIn }, { traceData }] = await Promise.all([import('./trace'), import('../trace/data')]);
  return plain(traceData(diagnosisOf(await recordingIn(bytesOf(recording), t('the recording')), sound)));
}

/** Sums up the runs of many recordings, which are taken one at a time. Throws as `trace` does. */
export async function traceMany(
  recordings: Iterable<NamedRecording> | AsyncIterable<NamedRecording>,
  options?: TraceOptions,
): Promise<TraceSummary> {
  const { pattern } = optionsIn(options);
  const sound = pattern === undefined ? undefined : soundPatternOf(pattern);
  return plain(await (await import('./trace')).summaryOf(sourcesOf(recordings), sound));
}

/** Sets the language of the messages in all later results. It is English at first. */
export async function setLanguage(language: Language): Promise<void> {
  await useLanguage(oneOf('language', language, LANGUAGES));
}
