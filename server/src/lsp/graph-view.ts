// What the graph panel shows: a pattern, or a recorded run.
import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { causeOf } from '../host/errors';
import { draw, tooLargeToDraw } from '../ide/drawing';
import { offeredFixes } from '../repairs/offer';
import { diagnose } from '../trace/diagnosis';
import { readRecording } from '../trace/read';
import type { Recording } from '../trace/recording';
import { walkOfPattern } from '../trace/replay';
import { showAsWalked, showOnPattern } from '../trace/view';
import { type OpenPattern, pathOfUri } from './open-file';
import type { GraphView, NoPicture, RecordedGraphView, Requests } from './requests';
import { whenSound } from './when-sound';
import type { Workspace } from './workspace';

function boundingFix(pattern: OpenPattern): GraphView['fix'] {
  const { analysis } = pattern;
  const loop = analysis.errors.find((error) => error.code === 'UNBOUNDED_CYCLE' && error.fixes().length > 0);
  const fix = loop && offeredFixes(analysis, loop).find(({ preferred }) => preferred);
  return fix && { title: fix.title, edits: pattern.edits(fix.edits) };
}

export function graphView(pattern: OpenPattern): GraphView | NoPicture {
  const { nodes, edges } = pattern.analysis.pattern;
  const tooLarge = tooLargeToDraw(nodes.length, edges.length);
  if (tooLarge) return { refusal: tooLarge, tooLarge: true };
  const drawn = draw(pattern.analysis, pattern.findings);
  if ('refusal' in drawn) return drawn;
  const sources = Object.fromEntries(
    Array.from(drawn.sources, ([key, spans]) => [key, spans.map((span) => pattern.range(span))]),
  );
  return {
    picture: drawn.picture,
    sources,
    fix: boundingFix(pattern),
    version: pattern.text.version,
    canRun: pattern.analysis.worstCase !== undefined,
  };
}

/** The run is followed again after each edit of its pattern, so the file is read only when it has changed. */
let lastRead: { identity: string; recording: Promise<Recording> } | undefined;

async function recordingAt(path: string): Promise<Recording> {
  const { mtimeMs, size } = statSync(path);
  const identity = JSON.stringify([path, mtimeMs, size]);
  if (lastRead?.identity !== identity) lastRead = { identity, recording: readRecording(createReadStream(path)) };
  return lastRead.recording;
}

function onPattern(recording: Recording, pattern: OpenPattern): RecordedGraphView | NoPicture {
  const view = graphView(pattern);
  if ('refusal' in view) return view;
  return whenSound(pattern, (worstCase) => ({
    ...view,
    ...showOnPattern(recording, worstCase, view.picture),
    pattern: pattern.text.uri,
  }));
}

export async function recordingView(
  workspace: Workspace,
  { run, pattern: chosen, candidates }: Requests['patternYaml/recording']['params'],
): Promise<RecordedGraphView | NoPicture> {
  const path = pathOfUri(run) ?? run;
  const recording = await recordingAt(path).catch((error) => causeOf(error));
  if (typeof recording === 'string')
    return { refusal: t('cannot read {path}: {cause}', { path: basename(path), cause: recording }) };
  const matches = ({ analysis }: OpenPattern): boolean =>
    analysis.worstCase !== undefined && walkOfPattern(analysis.graph, recording) !== undefined;
  const pattern =
    workspace.pattern(chosen ?? '') ?? candidates.flatMap((uri) => workspace.pattern(uri) ?? []).find(matches);
  if (pattern) return onPattern(recording, pattern);
  const shown = showAsWalked(diagnose(recording), basename(path));
  const tooLarge = tooLargeToDraw(shown.picture.boxes.length, shown.picture.arrows.length);
  return tooLarge ? { refusal: tooLarge, tooLarge: true } : { ...shown, sources: {}, version: 0, canRun: false };
}
