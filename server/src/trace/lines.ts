// The JSON values of a recording: one on each line, or spread over several as a pretty-printer leaves them.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { t } from '@vscode/l10n';

const LONGEST_VALUE = 16 * 2 ** 20;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** `data` is undefined for text that is no JSON. */
export interface Parsed {
  readonly data: unknown;
  /** It begins as JSON does, and does not end so. */
  readonly isCutOff: boolean;
}

function tooLong(number: number): Error {
  return new Error(
    t(
      "line {number} is longer than {most} characters, which is the most for one event. Leave the largest values out as you record. If the file is one JSON array, put each event on a line of its own, as jq -c '.[]' does.",
      { number, most: LONGEST_VALUE },
    ),
  );
}

/** Splits a stream into lines, and refuses one that is too long. Node's readline would hold any length in memory. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let [line, number] = ['', 1];
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    for (const [i, piece] of decoder.decode(chunk, { stream: true }).split('\n').entries()) {
      if (i > 0) {
        yield line;
        [line, number] = ['', number + 1];
      }
      line += piece;
      if (line.length > LONGEST_VALUE) throw tooLong(number);
    }
  }
  yield line;
}

/** Python writes NaN and Infinity bare, which JSON does not allow. */
function parsed(text: string): Parsed {
  const quotedIfBare = (word: string): string => (word[0] === '"' ? word : `"${word}"`);
  const mayHaveBare = /[ :,[](?:NaN|-?Infinity)[,\]}\n]/.test(text);
  try {
    const json = mayHaveBare ? text.replace(new RegExp(`${STRING.source}|NaN|-?Infinity`, 'g'), quotedIfBare) : text;
    return { data: JSON.parse(json), isCutOff: false };
  } catch {
    return { data: undefined, isCutOff: /^[[{]/.test(text) && opened(text) > 0 };
  }
}

/** How many more brackets a line opens than it closes. A JSON string never spans lines. */
function opened(line: string): number {
  const brackets = line.replace(STRING, '').replace(/[^[\]{}]+/g, '');
  return brackets.length - 2 * brackets.replace(/[[{]/g, '').length;
}

export async function* valuesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Parsed> {
  // The lines of a value that is still open.
  let [open, depth, size]: [string[], number, number] = [[], 0, 0];
  // A value that never closes may be a line that was cut off, with whole events after it.
  const oneByOne = (): Parsed[] => open.splice(0).map((line) => parsed(line.replace(/,$/, '')));
  for await (const untrimmed of linesOf(chunks)) {
    const line = untrimmed.trimEnd();
    if (line === '') continue;
    if (/^[[{]/.test(line) && !/[[{,]$/.test(open.at(-1) ?? ',')) yield* oneByOne();
    if (open.length === 0) {
      if (!/^[[{]/.test(line) || !/[[{,]$/.test(line.slice(-1)) || opened(line) <= 0) {
        yield parsed(line);
        continue;
      }
      [depth, size] = [0, 0];
    }
    open.push(line);
    [depth, size] = [depth + opened(line), size + line.length];
    if (size > LONGEST_VALUE)
      throw new Error(
        t(
          "it is one JSON array, or pretty-printed, with more than {most} characters in one value. Put each event on a line of its own, as jq -c '.[]' does for an array.",
          { most: LONGEST_VALUE },
        ),
      );
    if (depth <= 0) yield parsed(open.splice(0).join('\n'));
  }
  // Of an indented value, only the first line says that it is one.
  yield* /^\s/.test(open.at(-1) ?? '') ? [parsed(open[0])] : oneByOne();
}
