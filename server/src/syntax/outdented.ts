// YAML 1.2 wants the later lines of a quoted or bracketed value indented past its key. The runtime's parser does not.
import { CST, Lexer } from 'yaml';
import { applyEdits, replacement } from './edits';
import { lineEnd } from './lines';
import { Skimmer } from './skim';
import type { Span } from './spans';

/** The quoted and bracketed values that take several lines. */
export function multilineValues(source: string): Span[] {
  const skimmer = new Skimmer();
  skimmer.skim(source);
  return skimmer.flowValues.filter(({ start, end }) => lineEnd(source, start, end) < end);
}

/** Starts the placeholder for a value. Valid YAML has no NUL, so no real text looks like it. */
const STAND_IN = '"\0';

/** Lexes each of `values` as a document of its own, in which indentation does not count. */
export function* lexemesWithFreeIndent(source: string, values: readonly Span[]): Generator<string> {
  const standIns = values.map((value) => replacement(value, `${STAND_IN}"`));
  const waiting = values.toReversed();
  for (const lexeme of new Lexer().lex(applyEdits(source, standIns))) {
    const value = lexeme.startsWith(STAND_IN) ? waiting.pop() : undefined;
    if (!value) yield lexeme;
    else
      for (const inner of new Lexer().lex(source.slice(value.start, value.end)))
        if (inner !== CST.DOCUMENT) yield inner;
  }
}
