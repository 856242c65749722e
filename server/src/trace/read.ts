// Reads the runs of a recording, one at a time.
import { t } from '@vscode/l10n';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';
import { eventIn, type RunEvent } from './events';
import { valuesIn } from './lines';
import type { Recording } from './recording';
import { RunReader } from './run-reader';

/** The most steps and values of a run, counted together, that are kept. The rest of a recording is not read. */
const MOST_KEPT = 300_000;

/** A whole recording may be one list of events. */
function eventsIn(data: unknown): RunEvent[] {
  const isList = Array.isArray(data) && data.length > 0 && eventIn(data[0]) !== undefined;
  return (isList ? data : [data]).flatMap((item) => eventIn(item) ?? []);
}

function refusal({ walks, end }: RunReader, isCutOff: boolean): Error {
  if (walks[0]?.waiting.length > 0)
    return new Error(t('the run has not begun: it waits before {node}.', { node: listed(walks[0].waiting) }));
  if (end) return new Error(sentences(t('no node ran.'), end.error));
  return new Error(
    isCutOff
      ? t(
          'it has no whole event. If it is one JSON array, or pretty-printed, its end is missing. Record a run by writing one JSON line for each event.',
        )
      : t(
          'it has no step of a debug stream. Record a run by writing one JSON line for each event of graph.stream(input, stream_mode="debug"), or streamMode: "debug" in JavaScript.',
        ),
  );
}

/** Throws if there is no run at all. */
export async function* runsIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Recording> {
  let reader = new RunReader();
  let [runs, others, isCutOff, isTooLong] = [0, 0, false, false];
  const finished = (): Recording => {
    reader.finish();
    const { walks, steps, end, laterError } = reader;
    const skipped = others - Number(isCutOff);
    const notes = [
      laterError !== undefined && t('After that, a call of the graph raised an error: {error}', { error: laterError }),
      isCutOff && t('The last line was cut off, and is left out.'),
      skipped > 0 && t('Lines that are no debug events were passed over: {skipped}.', { skipped }),
      walks[0].isResumed && t('The recording begins in the middle of the run.'),
      isTooLong && t('The run is too long to keep in memory, so only its start was read.'),
    ];
    runs++;
    return { walks, steps, end, isTooLong, notes: notes.filter((note) => typeof note === 'string') };
  };
  for await (const value of valuesIn(chunks)) {
    isTooLong = reader.kept > MOST_KEPT;
    if (isTooLong) break;
    const events = eventsIn(value.data);
    if (events.length === 0) others++;
    isCutOff = value.isCutOff;
    for (const event of events) {
      if (reader.isOver(event)) {
        if (reader.steps.length > 0) yield finished();
        reader = new RunReader();
      }
      reader.take(event);
    }
  }
  if (reader.steps.length > 0) yield finished();
  else if (runs === 0) throw refusal(reader, isCutOff && others === 1);
}

/** The last run of a recording. */
export async function readRecording(chunks: AsyncIterable<Uint8Array>): Promise<Recording> {
  const latest: Recording[] = [];
  let runs = 0;
  for await (const run of runsIn(chunks)) [latest[0], runs] = [run, runs + 1];
  const [last] = latest;
  const note = t('The recording holds {runs}. This is the last one. Give its folder to sum them all up.', {
    runs: quantity.runs(runs),
  });
  return runs > 1 ? { ...last, notes: [...last.notes, note] } : last;
}
