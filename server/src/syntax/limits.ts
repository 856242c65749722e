import { CST, Lexer } from 'yaml';

export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_DEPTH = 64;
export const MAX_VALUES = 1_000_000;

export type Limit = 'bytes' | 'depth' | 'values';

/** Unwinds a parse that has passed a limit. It never leaves the syntax layer. */
export class LimitPassed extends Error {
  constructor(readonly limit: Limit) {
    super(limit);
  }
}

export function checkSize(text: string): void {
  const mayBeOver = text.length * 3 > MAX_BYTES;
  if (text.length > MAX_BYTES || (mayBeOver && new TextEncoder().encode(text).length > MAX_BYTES)) {
    throw new LimitPassed('bytes');
  }
}

/** Refuses a flood of values with the lexer alone, which is far cheaper than building their trees. */
export function checkValueCount(sources: readonly string[]): void {
  if (sources.reduce((sum, source) => sum + source.length, 0) <= MAX_VALUES) return;
  let indicators = 0;
  for (const source of sources) {
    for (const indicator = /[,:[-]/g; indicator.test(source); ) indicators++;
  }
  if (indicators <= MAX_VALUES) return;

  let values = 0;
  for (const source of sources) {
    const open: string[] = [];
    for (const token of new Lexer().lex(source)) {
      const type = CST.tokenType(token);
      if (type === 'flow-seq-start' || type === 'flow-map-start') open.push(type);
      else if (type === 'flow-seq-end' || type === 'flow-map-end') open.pop();
      else if (
        type === 'seq-item-ind' ||
        type === 'comma' ||
        (type === 'map-value-ind' && open.at(-1) !== 'flow-map-start')
      )
        values++;
      if (open.length > MAX_DEPTH) throw new LimitPassed('depth');
      if (values > MAX_VALUES) throw new LimitPassed('values');
    }
  }
}
