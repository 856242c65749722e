// A caller without types can pass anything, and is told what is wrong with it.

import { t } from '@vscode/l10n';
import { DEFAULT_SETTINGS, readSettings } from '../analysis/settings';
import { InputError, PatternError } from '../api/errors';
import type { CheckOptions, NamedRecording } from '../api/options';
import { NAME } from '../host/product';
import { parseDocument } from '../syntax/document';
import { BOM } from '../syntax/lines';
import { diagnosticsWithFixes } from './check';
import { NO_PATH, PatternFile } from './pattern-file';
import type { SoundPattern } from './sound-pattern';
import type { RecordingSource } from './trace';

/** As it comes out of JSON: no key is undefined, and nothing is shared with the engine. */
export function plain<T>(data: T): T {
  return JSON.parse(JSON.stringify(data));
}

/** `compile(text, 'langgraph-py')` must not pass for a call without options. */
export function optionsIn<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined || (typeof options === 'object' && options !== null && !Array.isArray(options)))
    return options ?? {};
  throw new InputError(t('Pass the options as an object.'));
}

export function fileOf(text: string, options?: CheckOptions): PatternFile {
  const { path = NO_PATH, settings: given = {} } = optionsIn(options);
  if (typeof text !== 'string') throw new InputError(t('Pass the text of the pattern, as a string.'));
  const { settings, fault } = readSettings(plain(given));
  if (fault) throw new InputError(t('{section} settings: {fault}', { section: NAME, fault }));
  const hasBom = text.startsWith(BOM);
  const document = parseDocument(hasBom ? text.slice(1) : text);
  return PatternFile.checked(String(path), document, { ...DEFAULT_SETTINGS, ...settings }, hasBom);
}

export function errorOf(file: PatternFile): PatternError {
  return new PatternError(file.refusal, plain(diagnosticsWithFixes(file, file.faults)));
}

export function soundPatternOf(text: string): SoundPattern {
  const file = fileOf(text);
  const { sound } = file;
  if (!sound) throw errorOf(file);
  return sound;
}

export function oneOf<T extends string>(name: string, value: T, choices: readonly string[]): T {
  if (choices.includes(value)) return value;
  throw new InputError(
    t("{name} cannot be '{value}'. The choices are {choices}.", { name, value, choices: choices.join(', ') }),
  );
}

/** In bytes. A long text is read piece by piece, like a file. */
const PIECE = 1 << 16;

export async function* bytesOf(recording: string | AsyncIterable<Uint8Array | string>): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  if (typeof recording !== 'string' && !(Symbol.asyncIterator in Object(recording)))
    throw new Error(t('Pass the text of the recording as a string, or a stream of it.'));
  for await (const chunk of typeof recording === 'string' ? [recording] : recording) {
    const bytes = typeof chunk === 'string' ? encoder.encode(chunk) : chunk;
    for (let at = 0; at < bytes.length; at += PIECE) yield bytes.subarray(at, at + PIECE);
  }
}

export async function* sourcesOf(
  recordings: Iterable<NamedRecording> | AsyncIterable<NamedRecording>,
): AsyncIterable<RecordingSource> {
  const refusal = new InputError(t('Pass a list of recordings, each with its path and its recording.'));
  if (!(Symbol.iterator in Object(recordings) || Symbol.asyncIterator in Object(recordings))) throw refusal;
  for await (const given of recordings) {
    if (typeof given?.path !== 'string') throw refusal;
    yield { path: given.path, open: () => bytesOf(given.recording) };
  }
}
