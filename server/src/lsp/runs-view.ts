// Recorded runs in the graph panel: on the pattern that they follow, or on the graph that they walked.
import { URI, Utils } from 'vscode-uri';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { messageOf } from '../host/errors';
import { tooLargeToDraw } from '../ide/drawing';
import type { PatternFile } from '../library/pattern-file';
import type { Recording } from '../trace/recording';
import { type Shown, showAsWalked, showOnPattern } from '../trace/view';
import type { ManyRuns } from '../trace/view-many';
import { type Placement, place } from '../trace/view-placement';
import { graphView } from './graph-view';
import type { OpenRuns } from './open-runs';
import type { RunsView } from './requests';
import { RunFiles } from './run-files';
import type { Session } from './session';
import { whenSound } from './when-sound';
import type { Workspace } from './workspace';

function withoutPattern(shown: Shown): RunsView['view'] {
  const tooLarge = tooLargeToDraw(shown.picture.boxes.length, shown.picture.arrows.length);
  return tooLarge ? { refusal: tooLarge, tooLarge: true } : { ...shown, sources: {}, version: 0, canRun: false };
}

async function viewOf(
  session: Session,
  runs: OpenRuns,
  [recording]: readonly Recording[],
  pattern: PatternFile | undefined,
): Promise<RunsView['view']> {
  const { at } = runs;
  const summedUp = (worstCase?: WorstCase): Promise<ManyRuns> =>
    runs.summedUp(worstCase?.graph, (stop) => new RunFiles(session, at, stop).all(worstCase));
  const title = Utils.basename(URI.parse(at.uris[0]));
  if (!pattern)
    return withoutPattern(at.areMany ? (await summedUp()).showAsWalked(title) : showAsWalked(recording, title));
  const view = graphView(pattern);
  if ('refusal' in view) return view;
  return whenSound(pattern, async ({ worstCase }) => ({
    ...view,
    ...(at.areMany
      ? (await summedUp(worstCase)).showOnPattern(worstCase, view.picture)
      : showOnPattern(recording, worstCase, view.picture)),
  }));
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
  const { session } = workspace;
  runs.sample ??= new RunFiles(session, runs.at, runs.closed).sample();
  const sample = await runs.sample.catch(messageOf);
  const open = await patternsAmong(workspace, candidates);
  const patterns = [...open.keys()];
  if (typeof sample === 'string') return { placement: before, patterns, rivals: [], view: { refusal: sample } };
  const sound = Array.from(open, ([uri, pattern]) => ({ uri, worstCase: pattern.sound?.worstCase }));
  const placed = place(sample, runs.at.stamp, sound, before);
  const pattern = open.get(placed.placement.pattern ?? '');
  runs.pattern = pattern?.text.uri;
  const view = await viewOf(session, runs, sample, pattern).catch((error) => ({ refusal: messageOf(error) }));
  return { ...placed, patterns, view };
}
