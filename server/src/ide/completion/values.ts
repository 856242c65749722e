import { t } from '@vscode/l10n';
import type { Analysis } from '../../analysis/analysis';
import { exitAnswers } from '../../graph/guard';
import { replay, stepAt, stuckAt } from '../../graph/run';
import { routeCondition } from '../../model/condition';
import { SCENARIOS_KEY } from '../../model/extensions';
import { combiningMerge, FINALIZE, type Pattern, stateUses, typeForMerge } from '../../model/pattern';
import { readPattern } from '../../model/read';
import { allows, KNOWN_TOOLS, schemaAt } from '../../model/schema';
import { offeredAnswers } from '../../output/run-report';
import { Ambiguous, child, type Path, type Primitive, valueAt } from '../../syntax/value';
import { type Context, CURSOR } from './context';

export interface Candidate {
  readonly value: Primitive;
  readonly kind: 'node' | 'condition' | 'state' | 'value';
  readonly detail?: string;
}

function namesAt({ scratch }: Context, path: Path): string[] {
  const found = valueAt(scratch.value, path);
  return (Array.isArray(found) ? found : [found ?? null]).map((name) =>
    name instanceof Ambiguous ? name.written : String(name),
  );
}

function nodeIds({ nodes }: Pattern, context: Context, field: string): Candidate[] {
  const usable = nodes.filter(
    ({ id, kind }) => id !== undefined && id !== FINALIZE && (field !== 'branches' || kind !== 'judge'),
  );
  const ids = usable.map(({ id = '', kind }): Candidate => ({ value: id, kind: 'node', detail: kind }));
  const [from] = namesAt(context, [...context.path.slice(0, 2), 'from']);
  const end: Candidate = { value: FINALIZE, kind: 'node', detail: t('ends the run') };
  return field === 'to'
    ? [end, ...ids.filter(({ value }) => value !== from), ...ids.filter(({ value }) => value === from)]
    : ids;
}

/** The conditions that fit the edge's source node. Routes that have no edge yet come first. */
function conditions({ pattern }: Analysis, context: Context): Candidate[] {
  const [from] = namesAt(context, [...context.path.slice(0, 2), 'from']);
  const source = pattern.nodes.find(({ id }) => id === from);
  const offer = (value: string, detail: string): Candidate => ({ value, kind: 'condition', detail });
  const unconditional = [offer('true', t('always')), offer('approvals_resolved', t('once a person has approved'))];
  if (source?.kind !== 'judge') return source?.mode === 'plan' ? unconditional.reverse() : unconditional;

  const others = pattern.edges.filter((edge, i) => edge.from === from && i !== context.path[1]);
  const covered = new Set(others.map(({ condition }) => condition.type === 'route' && condition.route));
  const routes = (source.routes ?? []).filter((route) => route !== '');
  const threshold = child(pattern.data.defaults, 'pass_threshold');
  const pass =
    others.flatMap(({ condition }) => (condition.type === 'score' ? [condition.threshold] : []))[0] ??
    (typeof threshold === 'number' ? threshold : 0.85);
  return [
    ...routes.filter((route) => !covered.has(route)).map((route) => offer(routeCondition(route), t('has no edge yet'))),
    ...routes
      .filter((route) => covered.has(route))
      .map((route) => offer(routeCondition(route), t('already has an edge'))),
    offer(`judge.score >= ${pass}`, t('a passing score')),
    offer(`judge.score < ${pass}`, t('a failing score')),
  ];
}

/** The answers that leave a judge's loop; all routes while it has no such edge. */
function exits({ pattern, graph }: Analysis, node: number): Candidate[] {
  const judge = graph.vertexOfNode[node];
  const known = judge ? exitAnswers(judge) : [];
  if (known.length === 0) return plain(pattern.nodes[node]?.routes?.filter(Boolean) ?? []);
  return known.map(({ answer, link }) => ({ value: answer, kind: 'value', detail: `→ ${link.to.id}` }));
}

/** The answers of the judge whose turn it is in the scenario, or every route if that is not known. */
function scenarioAnswers({ pattern, graph, worstCase }: Analysis, context: Context): Candidate[] {
  const earlier = namesAt(context, context.path.slice(0, -1)).slice(0, Number(context.path.at(-1)));
  const run = worstCase && replay(graph, earlier).end;
  if (!run || 'fault' in run) return plain(pattern.nodes.flatMap(({ routes = [] }) => routes.filter(Boolean)));
  const judge = run.waiting?.vertex;
  return (judge ? offeredAnswers(graph, judge) : []).map(({ answer, condition }) => ({
    value: answer,
    kind: 'value',
    detail: condition ?? judge?.id,
  }));
}

/** The steps that a scenario can visit. The one that its answers lead to comes first. */
function scenarioVisits({ graph, worstCase }: Analysis, context: Context): Candidate[] {
  const run = worstCase && replay(graph, namesAt(context, [...context.path.slice(0, 2), 'answers']));
  const next = run && (stepAt(graph, run, Number(context.path.at(-1)))?.vertex ?? stuckAt(run.end));
  return plain(
    [...(next ? [next] : []), ...graph.vertices, graph.finalize].map(({ id }) => id),
    'node',
  );
}

function plain(values: Iterable<Primitive>, kind: Candidate['kind'] = 'value'): Candidate[] {
  return Array.from(new Set(values), (value) => ({ value, kind }));
}

export function toolNames({ nodes }: Pattern): string[] {
  return [...new Set([...KNOWN_TOOLS, ...nodes.flatMap(({ forceTool }) => forceTool ?? [])])];
}

function candidatesFor(analysis: Analysis, context: Context, field: string): Candidate[] {
  // In the scratch copy the text that is being typed has the cursor's mark in it, which keeps it out of the list.
  const asTyped = (): Pattern => readPattern(context.scratch, analysis.pattern);
  const { path } = context;
  switch (field) {
    case 'from':
    case 'to':
    case 'branches':
    case 'join':
      return nodeIds(analysis.pattern, context, field);
    case 'when':
      return conditions(analysis, context);
    case 'then':
      return exits(analysis, Number(path[1]));
    case 'answers':
      return scenarioAnswers(analysis, context);
    case 'visits':
      return scenarioVisits(analysis, context);
    case 'reads_state':
    case 'writes_state': {
      const pattern = asTyped();
      return plain(pattern.state?.keys() ?? stateUses(pattern).map(({ name }) => name), 'state');
    }
    case 'force_tool':
    case 'exclude_tools':
      return plain(toolNames(asTyped()));
    case 'artifact':
    case 'primary':
    case 'secondary': {
      const pattern = asTyped();
      return plain([
        ...pattern.nodes.flatMap(({ artifacts }) => artifacts.map(({ name }) => name)),
        ...(field === 'artifact' ? [] : [pattern.finalArtifact ?? []].flat()),
      ]);
    }
    case 'merge': {
      const [type] = namesAt(context, [...path.slice(0, -1), 'type']);
      const fitting = (schemaAt(path)?.enum ?? []).filter(
        (merge) => type === 'null' || !typeForMerge(String(merge)) || merge === combiningMerge(type),
      );
      return plain(fitting);
    }
    default: {
      const schema = schemaAt(path);
      return plain(
        schema?.enum ??
          schema?.examples ??
          (allows(schema, 'boolean') ? [true, false] : schema?.default === undefined ? [] : [schema.default]),
      );
    }
  }
}

/** The values to suggest at the cursor, best first. */
export function valuesFor(analysis: Analysis, context: Context): Candidate[] {
  const { path } = context;
  const schema = schemaAt(path);
  if (!schema || allows(schema, 'array') || allows(schema, 'object')) return [];
  const inList = typeof path.at(-1) === 'number';
  const present = new Set<Primitive>(inList && path[0] !== SCENARIOS_KEY ? namesAt(context, path.slice(0, -1)) : []);
  const field = path.at(-2) === 'tool_call_budget' ? '' : String(path.at(inList ? -2 : -1));
  return candidatesFor(analysis, context, field).filter(
    ({ value }) => !present.has(value) && !String(value).includes(CURSOR),
  );
}
