import type { Analysis } from '../analysis/analysis';
import type { Occurrence } from '../model/occurrences';
import { FINALIZE } from '../model/pattern';
import { type Span, touches } from '../syntax/spans';
import { occurrencesIn } from './occurrences';
import { nameSpan } from './symbols';

/** Standard token types, so that every theme colours them: llm nodes, judges, routes, state keys, finalize. */
export const TOKEN_TYPES = ['function', 'class', 'enumMember', 'variable', 'keyword'] as const;

export interface SemanticToken extends Span {
  readonly type: (typeof TOKEN_TYPES)[number];
  readonly defines: boolean;
}

/** The tokens in a range, in text order. A name that refers to nothing gets none, and so looks like plain text. */
export function semanticTokens(analysis: Analysis, range: Span): SemanticToken[] {
  const { document, pattern, graph } = analysis;
  const typeOf = ({ kind, name, owner, defines }: Occurrence): SemanticToken['type'] | undefined => {
    if (kind === 'artifact' || kind === 'tool') return undefined;
    if (kind === 'state') return pattern.state?.has(name) === false ? undefined : 'variable';
    if (kind === 'node' && name === FINALIZE) return defines ? undefined : 'keyword';
    const node = pattern.nodes[graph.nodeIndex.get(owner ?? name) ?? -1];
    if (kind === 'route') return defines || node?.routes?.includes(name) ? 'enumMember' : undefined;
    return node && (node.kind === 'judge' ? 'class' : 'function');
  };
  const tokens = occurrencesIn(analysis).flatMap((occurrence) => {
    const type = typeOf(occurrence);
    const span = type && nameSpan(document, occurrence);
    return type && span && touches(span, range) ? [{ ...span, type, defines: occurrence.defines }] : [];
  });
  tokens.sort((a, b) => a.start - b.start);
  return tokens.filter(
    ({ start, end }, i) =>
      start < end && start >= (tokens[i - 1]?.end ?? 0) && !/[\r\n]/.test(document.text.slice(start, end)),
  );
}
