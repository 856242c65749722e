import { t } from '@vscode/l10n';
import { type Graph, pathOf, vertexNamed } from '../../graph/graph';
import { SCENARIOS_KEY } from '../../model/extensions';
import { allNearest } from '../../model/nearest';
import { FINALIZE, nodeIdFault } from '../../model/pattern';
import { removeWhere } from '../../refactorings/parts';
import { joiningEdges } from '../../refactorings/remove-node';
import { byKey } from '../../syntax/by-key';
import { append, remove, set } from '../../syntax/patch/change';
import type { Path } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { changeTo, choice, fix, likely } from '../fixes/builders';
import { misspeltSide } from '../fixes/misspelt-name';
import { likelyOrigins, orphansOf, targetName } from '../loop-facts';
import { value } from '../place';
import type { Fix, Problem, Rule, RuleContext } from '../rule';

export const unknownNode: Rule = {
  code: 'UNKNOWN_NODE',
  severity: 'error',
  manual: () => ({
    what: t('`from`, `to`, `branches` or `join` names a node that does not exist.'),
    why: t('LangGraph fails on it, for a conditional edge only when a run gets there.'),
    fix: t(
      'Correct the name, or create the node. Where the edges agree and the node has another spelling, its id is marked instead.',
    ),
    example: `
 edges:
-  - {from: write, to: finalise}
+  - {from: write, to: finalize}`,
  }),
  *check(context) {
    const { pattern, graph, document } = context;
    // A node whose id cannot be read may be the one that is meant.
    if (
      graph.unknownNames.length === 0 ||
      pattern.nodes.length === 0 ||
      pattern.nodes.some(({ id }) => id === undefined)
    )
      return;
    const uses = byKey(graph.unknownNames.map(({ name, path }) => [name, path]));
    for (const [name, paths] of uses) {
      if (pattern.isInDamagedText(name) || (name === FINALIZE && pattern.nodes.some(({ id }) => id === FINALIZE)))
        continue;
      const unused = unusedNodeLike(context, name);
      if (unused && misspeltSide(document, unused.id, name) === 'definition') yield misspeltId(unused, name, paths);
      else for (const path of paths) yield badReference(context, name, path, unused);
    }
  },
};

interface NodeAt {
  readonly id: string;
  readonly path: Path;
}

/** The node whose id is close to the name, if no edge and no group names it. */
function unusedNodeLike({ graph, pattern }: RuleContext, name: string): NodeAt | undefined {
  const vertex = vertexNamed(graph, graph.guessId(name));
  if (!vertex || vertex.kind === 'group' || vertex.incoming > 0 || vertex.out.length > 0 || nodeIdFault(name))
    return undefined;
  const { id } = vertex;
  const isNamed =
    pattern.isInDamagedText(id) ||
    pattern.edges.some(({ to }) => to === id) ||
    pattern.groups.some((group) => group.id === name || group.join === id);
  return isNamed ? undefined : { id, path: [...pathOf(vertex), 'id'] };
}

function misspeltId({ id, path }: NodeAt, name: string, uses: readonly Path[]): Problem {
  return {
    at: value(path),
    message: sentences(
      t('Nothing refers to {id}, while the edges name {name}, which is no node.', {
        id: quoted(id),
        name: quoted(name),
      }),
      suggestion(id, name),
    ),
    related: uses
      .slice(0, 50)
      .map((use) => ({ at: value(use), message: t('{name} is named here', { name: quoted(name) }) })),
    fixes: () => [
      changeTo(path, name),
      fix('rename-uses', t('Change the references to {id}', { id: quoted(id) }), ...uses.map((use) => set(use, id))),
    ],
  };
}

function badReference(context: RuleContext, name: string, path: Path, unused: NodeAt | undefined): Problem {
  const { graph, pattern } = context;
  const at = value(path);
  if (name === FINALIZE)
    return { at, message: t('finalize ends the run, so it can only be the target of an edge. Name a node here.') };
  const group = pattern.groups.find(({ id }) => id === name);
  const guess = group ? (path.at(-1) === 'from' ? group.join : group.branches[0]) : graph.guessId(name);
  const meant = guess === FINALIZE && path.at(-1) !== 'to' ? undefined : guess;
  return {
    at,
    message: group
      ? t(
          '{name} is a parallel group, not a node. An edge to any of its branches starts it, and its join follows it.',
          { name: quoted(name) },
        )
      : sentences(
          t('There is no node {name}.', { name: quoted(name) }),
          suggestion(name, meant) || t('Correct the name, or add the node.'),
        ),
    fixes: () =>
      group ? [meant !== undefined && changeTo(path, meant)] : referenceFixes(context, name, path, meant, unused),
  };
}

/** For a node that was deleted by hand: something leads to its name, and an edge leaves it. */
function joinFix(graph: Graph, name: string): Fix | undefined {
  const { edges, groups, scenarios } = graph.pattern;
  const joined = joiningEdges(graph, name);
  const isLedTo =
    edges.some(({ from, to }) => to === name && from !== name) || groups.some(({ join }) => join === name);
  if ('refusal' in joined || !isLedTo) return undefined;
  const visits = scenarios.flatMap(({ index, visits: all = [] }) =>
    removeWhere([SCENARIOS_KEY, index, 'visits'], all, (visit) => visit === name),
  );
  const title = joined.losesApproval ? t('Join its edges, and lose its approvals_resolved') : t('Join its edges');
  return choice(fix('join-edges', title, ...joined.changes, ...visits));
}

const MOST_OFFERED = 4;

function referenceFixes(
  { graph, document }: RuleContext,
  name: string,
  path: Path,
  meant: string | undefined,
  unused: NodeAt | undefined,
): (Fix | false | undefined)[] {
  const looseEnds =
    path.at(-1) === 'from' ? likelyOrigins(graph) : orphansOf(graph).map((orphan) => targetName(graph, orphan));
  const near = new Set([...(meant === undefined ? [] : [meant]), ...allNearest(name, [...graph.nodeIndex.keys()])]);
  // Among many similar names, only one that lacks this edge stands out.
  const likeliest = near.size > MOST_OFFERED ? looseEnds.filter((id) => near.has(id)) : [...near];
  const others = [...new Set([...near, ...looseEnds])].filter((id) => !likeliest.includes(id));
  const renaming =
    unused &&
    fix(
      'rename-node',
      t('Rename the node {id} to {name}', { id: quoted(unused.id), name: quoted(name) }),
      set(unused.path, name),
    );
  return [
    ...[...likeliest, ...others]
      .slice(0, MOST_OFFERED)
      .map((id, i) => (i < likeliest.length ? changeTo(path, id) : choice(changeTo(path, id)))),
    renaming && (misspeltSide(document, unused.id, name) ? choice : likely)(renaming),
    !nodeIdFault(name) &&
      fix(
        'add-node',
        t('Create the node {name}', { name: quoted(name) }),
        append(['nodes'], { id: name, kind: 'llm' }),
      ),
    joinFix(graph, name),
    near.size === 0 &&
      path[0] === 'edges' &&
      choice(fix('remove-edge', t('Remove this edge'), remove(path.slice(0, 2)))),
  ];
}
