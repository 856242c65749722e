import { t } from '@vscode/l10n';
import { buildGraph } from '../../graph/build';
import { reachedFrom } from '../../graph/forced-exits';
import { type Graph, pathOf, type Vertex } from '../../graph/graph';
import { harmlessExits } from '../../graph/people';
import { STOP_KEY } from '../../model/extensions';
import { readPattern } from '../../model/read';
import { isExtraKey } from '../../model/schema';
import { handingOver, handOver } from '../../refactorings/hand-over';
import { carryingScenarios } from '../../refactorings/scenarios';
import type { YamlDocument } from '../../syntax/document';
import { set } from '../../syntax/patch/change';
import { patch } from '../../syntax/patch/patch';
import { isMap, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import type { Fix } from '../rule';
import { choice, deleteKey, fix } from './builders';

const MOST_FIXES = 5;

/** Adds a `then` for each harmless way out of a judge's loop from which a wanted vertex can be reached. */
export function stopFixes(graph: Graph, judges: readonly Vertex[], isWanted: (vertex: Vertex) => boolean): Fix[] {
  // An x-stop that is not a map means something else to the author, so it is left alone.
  const isOurs = (judge: Vertex): boolean => isMap(valueAt(graph.pattern.data, [...pathOf(judge), STOP_KEY]) ?? {});
  return judges
    .filter(isOurs)
    .slice(0, MOST_FIXES)
    .flatMap((judge) => harmlessExits(graph, judge).filter(({ link }) => reachedFrom(link.to).some(isWanted)))
    .slice(0, MOST_FIXES)
    .map(({ answer, link: { from, to } }) =>
      fix(
        'add-stop',
        t('At the limit of {judge}, go on to {node} (x-stop, in generated code only)', {
          judge: quoted(from.id),
          node: quoted(to.id),
        }),
        set([...pathOf(from), STOP_KEY, 'then'], answer),
      ),
    );
}

/** All the judges hand over at once. With only one, the others could still skip every person, and no longer be warned of. */
export function handOverFix(document: YamlDocument, graph: Graph, judges: readonly Vertex[]): Fix | undefined {
  const plan = judges.length <= MOST_FIXES ? handingOver(graph, judges) : undefined;
  if (!plan || 'refusal' in plan) return undefined;
  const after = patch(document, plan.changes, isExtraKey)?.result;
  const carried = after && carryingScenarios(graph, buildGraph(readPattern(after, graph.pattern), graph));
  return carried && choice(fix('hand-over', handOver.title(), ...plan.changes, ...carried.changes));
}

export function removeThen({ pattern }: Graph, judge: Vertex): Fix {
  return fix(
    'remove-key',
    t('Remove then, so that a stopped run is forced to finalize'),
    deleteKey(pattern, [...pathOf(judge), STOP_KEY, 'then']),
  );
}
