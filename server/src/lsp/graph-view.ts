// What the graph panel shows: a pattern, or a recorded run.
import { URI, Utils } from 'vscode-uri';
import { messageOf } from '../host/errors';
import { draw, tooLargeToDraw } from '../ide/drawing';
import type { PatternFile } from '../library/pattern-file';
import { diagnosisOf, recordingIn } from '../library/trace';
import { offeredFixes } from '../repairs/offer';
import type { Recording } from '../trace/recording';
import { walkOfPattern } from '../trace/replay';
import { showAsWalked, showOnPattern } from '../trace/view';
import type { GraphView, NoPicture, RecordedGraphView, Requests } from './requests';
import type { Session } from './session';
import { whenSound } from './when-sound';
import type { Workspace } from './workspace';

function boundingFix(pattern: PatternFile): GraphView['fix'] {
  const { analysis } = pattern;
  const loop = analysis.errors.find((error) => error.code === 'UNBOUNDED_CYCLE' && error.fixes().length > 0);
  const fix = loop && offeredFixes(analysis, loop).find(({ preferred }) => preferred);
  return fix && { title: fix.title, edits: pattern.edits(fix.edits) };
}

export function graphView(pattern: PatternFile): GraphView | NoPicture {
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

/** In bytes. Requests are answered between two pieces of a recording. */
const PIECE = 1 << 16;

async function* piecesOf({ files, inbox }: Session, run: URI): AsyncIterable<Uint8Array> {
  for await (const chunk of files.stream(run))
    for (let at = 0; at < chunk.length; at += PIECE) {
      await inbox.idle();
      yield chunk.subarray(at, at + PIECE);
    }
}

async function recordingAt(session: Session, run: URI): Promise<Recording> {
  const identity = JSON.stringify([run.toString(), await session.files.stat(run)]);
  if (lastRead?.identity !== identity)
    lastRead = { identity, recording: recordingIn(piecesOf(session, run), Utils.basename(run)) };
  return lastRead.recording;
}

function onPattern(recording: Recording, pattern: PatternFile): RecordedGraphView | NoPicture {
  const view = graphView(pattern);
  if ('refusal' in view) return view;
  return whenSound(pattern, ({ worstCase }) => ({
    ...view,
    ...showOnPattern(recording, worstCase, view.picture),
    pattern: pattern.text.uri,
  }));
}

export async function recordingView(
  workspace: Workspace,
  { run, pattern: chosen, candidates }: Requests['patternYaml/recording']['params'],
): Promise<RecordedGraphView | NoPicture> {
  const uri = URI.parse(run);
  const recording = await recordingAt(workspace.session, uri).catch(messageOf);
  if (typeof recording === 'string') return { refusal: recording };
  const matches = (file: PatternFile | undefined): boolean =>
    file?.sound !== undefined && walkOfPattern(file.analysis.graph, recording) !== undefined;
  const [given, ...others] = await Promise.all(
    [chosen, ...candidates].map(async (at) => (at ? workspace.file(at) : undefined)),
  );
  const pattern = given?.pattern ?? others.map((file) => file?.pattern).find(matches);
  if (pattern) return onPattern(recording, pattern);
  const shown = showAsWalked(diagnosisOf(recording, undefined), Utils.basename(uri));
  const tooLarge = tooLargeToDraw(shown.picture.boxes.length, shown.picture.arrows.length);
  return tooLarge ? { refusal: tooLarge, tooLarge: true } : { ...shown, sources: {}, version: 0, canRun: false };
}
