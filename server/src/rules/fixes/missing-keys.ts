// Fixes for a required key that is missing. Its value is likely only where the rest of the file tells it.
import { t } from '@vscode/l10n';
import { testedRoutes, vertexNamed } from '../../graph/graph';
import { FINALIZE, typeForMerge, unusedName } from '../../model/pattern';
import { schemaAt } from '../../model/schema';
import { set } from '../../syntax/patch/change';
import { child, isMap, type Path, type Value, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { likelyOrigins, likelyTargets } from '../loop-facts';
import type { Fix, RuleContext } from '../rule';
import { choice, fix, likely } from './builders';
import { intendedKey, intendedPlace, keyFix } from './intended-key';

const USUAL_ROUTES = [
  ['approve', 'revise'],
  ['pass', 'fail'],
];

/**
 * The values to offer for a missing key. There is just one if the file leaves no doubt, or for a harmless placeholder.
 */
function startingValues({ pattern, graph }: RuleContext, path: Path, map: Value | undefined): Value[] {
  const routeLists = (): string[][] => {
    const tested = testedRoutes(graph.vertexOfNode[Number(path[1])]);
    return tested.length > 0 ? [tested] : USUAL_ROUTES;
  };
  const allowed = (schemaAt(path)?.enum ?? []).map(String);
  switch (path.at(-1)) {
    case 'id': {
      const named = path[0] === 'nodes' ? [...new Set(graph.unknownNames.map(({ name }) => name))] : [];
      const isTaken = (id: string): boolean =>
        graph.nodeIndex.has(id) || pattern.groups.some((group) => group.id === id);
      const stems = path.length === 1 ? ['my_pattern'] : path[0] === 'nodes' ? ['step', 'draft'] : ['group'];
      return named.length > 0 ? named.slice(0, 3) : stems.map((stem) => unusedName(stem, isTaken));
    }
    case 'version':
      return [1];
    case 'category':
      return ['general'];
    case 'description':
      return ['What this workflow is for'];
    case 'finalize':
    case 'artifact': {
      const produced = [...new Set(pattern.nodes.flatMap(({ artifacts }) => artifacts[0]?.name ?? []))].reverse();
      const names = produced.length > 0 ? produced.slice(0, 3) : ['output.md'];
      return path.length === 1 ? names.map((artifact) => ({ artifact })) : names;
    }
    case 'kind': {
      const isTested = testedRoutes(graph.vertexOfNode[Number(path[1])]).length > 0;
      return [child(map, 'judge') !== undefined || isTested ? 'judge' : 'llm'];
    }
    case 'judge':
      return routeLists().map((routes) => ({ schema: 'evaluator_v1', route_values: routes }));
    case 'route_values':
      return routeLists();
    case 'from':
      return likelyOrigins(graph);
    case 'to': {
      const from = vertexNamed(graph, pattern.edges[Number(path[1])].from);
      return from ? likelyTargets(graph, from) : [FINALIZE];
    }
    case 'type':
      return allowed.filter((type) => (typeForMerge(String(child(map, 'merge'))) ?? type) === type);
    case 'merge':
      return allowed.filter((merge) => [undefined, child(map, 'type')].includes(typeForMerge(merge)));
    default:
      return [];
  }
}

function shown(value: Value): string {
  return isMap(value) ? shown(Object.values(value).at(-1) ?? null) : [value].flat().join(', ');
}

export function missingKeyFixes(context: RuleContext, path: Path): Fix[] {
  const { pattern, document } = context;
  const wanted = String(path.at(-1));
  const parent = path.slice(0, -1);
  const map = valueAt(pattern.data, parent);
  const unknown = Object.keys(isMap(map) ? map : {})
    .map((written) => [...parent, written])
    .filter((other) => !schemaAt(other) && !String(other.at(-1)).startsWith('x-'));
  const slip = unknown.find(
    (other) => (intendedPlace(context, other)?.[parent.length] ?? intendedKey(context, other)) === wanted,
  );
  if (slip) return [keyFix(context, slip) ?? []].flat();

  const values = startingValues(context, path, map);
  // The author's own value may be there, under a key that we cannot place or inside another value.
  const isElsewhere = parent.length === 0 && wanted !== 'id' && new RegExp(`\\b${wanted} ?[:=]`).test(document.text);
  const isSure = values.length === 1 && unknown.length === 0 && !isElsewhere;
  return values.map((value) => {
    const title =
      values.length > 1
        ? t('Add {key}: {value}', { key: wanted, value: shown(value) })
        : t('Add {key}', { key: quoted(wanted) });
    const adding = fix('add-key', title, set(path, value, wanted === 'finalize' ? undefined : 'nodes'));
    return isSure ? likely(adding) : choice(adding);
  });
}
