import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { t } from '@vscode/l10n';

const LONGEST_LINE = 16 * 2 ** 20;

/** Splits a stream into lines, and refuses one that is too long. Node's readline would hold any length in memory. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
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
      if (line.length > LONGEST_LINE)
        throw new Error(
          t(
            'line {number} is longer than {most} characters, which is the most for one event. Leave the largest values out as you record.',
            { number, most: LONGEST_LINE },
          ),
        );
    }
  }
  if (line !== '') yield line;
}
