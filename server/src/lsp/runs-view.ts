// Recorded runs in the graph panel: on the pattern that they follow, or on the graph that they walked.
import { URI, Utils } from 'vscode-uri';
import { messageOf } from '../host/errors';
import { tooLargeToDraw } from '../ide/drawing';
import type { PatternFile } from '../library/pattern-file';
import { diagnosisOf } from '../library/trace';
import type { Recording } from '../trace/recording';
import { type Shown, showAsWalked, showOnPattern } from '../trace/view';
import { type Placement, place } from '../trace/view-placement';
import { graphView } from './graph-view';
import type { OpenRuns } from './open-runs';
import type { RunsView } from './requests';
import { sampleOf } from './run-files';
import { whenSound } from './when-sound';
import type { Workspace } from './workspace';

function withoutPattern(shown: Shown): RunsView['view'] {
  const tooLarge = tooLargeToDraw(shown.picture.boxes.length, shown.picture.arrows.length);
  return tooLarge ? { refusal: tooLarge, tooLarge: true } : { ...shown, sources: {}, version: 0, canRun: false };
}

function oneRun(recording: Recording, title: string, pattern: PatternFile | undefined): RunsView['view'] {
  if (!pattern) return withoutPattern(showAsWalked(diagnosisOf(recording, undefined), title));
  const view = graphView(pattern);
  if ('refusal' in view) return view;
  return whenSound(pattern, ({ worstCase }) => ({ ...view, ...showOnPattern(recording, worstCase, view.picture) }));
}

async function patternsAmong(workspace: Workspace, uris: readonly string[]): Promise<Map<string, PatternFile>> {
  const files = await Promise.all(uris.map((uri) => workspace.file(uri)));
  return new Map(files.flatMap((file, i) => (file?.pattern ? [[uris[i], file.pattern]] : [])));
}

export async function runsView(
  workspace: Workspace,
  runs: OpenRuns,
  before: Placement,
  candidates: readonly string[],
): Promise<RunsView> {
  runs.sample ??= sampleOf(workspace.session, runs);
  const sample = await runs.sample.catch(messageOf);
  const open = await patternsAmong(workspace, candidates);
  const patterns = [...open.keys()];
  if (typeof sample === 'string') return { placement: before, patterns, rivals: [], view: { refusal: sample } };
  const sound = Array.from(open, ([uri, pattern]) => ({ uri, worstCase: pattern.sound?.worstCase }));
  const placed = place(sample, runs.at.stamp, sound, before);
  const pattern = open.get(placed.placement.pattern ?? '');
  const title = Utils.basename(URI.parse(runs.at.uris[0]));
  return { ...placed, patterns, view: oneRun(sample[0], title, pattern) };
}
