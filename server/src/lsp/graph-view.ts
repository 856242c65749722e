// A pattern as the graph panel shows it.
import { draw, tooLargeToDraw } from '../ide/drawing';
import type { PatternFile } from '../library/pattern-file';
import { offeredFixes } from '../repairs/offer';
import type { GraphView, NoPicture } from './requests';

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
