import { t } from '@vscode/l10n';
import type { Analysis } from '../analysis/analysis';
import type { TraceSummary } from '../api/results';
import { cyclesOf } from '../graph/cycles';
import type { Vertex } from '../graph/graph';
import { vertexNamed } from '../graph/graph';
import { STOP_KEY } from '../model/extensions';
import type { Occurrence } from '../model/occurrences';
import type { Pattern, PatternNode } from '../model/pattern';
import { FINALIZE, type PatternEdge } from '../model/pattern';
import { type Schema, schemaAt } from '../model/schema';
import { widthOf } from '../output/columns';
import { bullets, code, paragraphs } from '../output/markdown';
import { LOOP_SETTINGS } from '../rules/fixes/misplaced-keys';
import { hitAt } from '../syntax/locate';
import type { Span } from '../syntax/spans';
import { conditionLabel, cycleText } from '../wording/graph';
import { listed, shortened } from '../wording/names';
import * as quantity from '../wording/quantity';
import { descriptionOf, expectation } from '../wording/schema';
import { loopSettingHover, oneMoreRunOf } from './loop-hover';
import { pathInPattern } from './path-in-pattern';
import { recordedLimits } from './recorded-limits';
import { nameSpan, occurrenceAt } from './symbols';

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

/** About two lines of a hover, of which VS Code shows twelve. */
const LONGEST_LIST = 80;
const LONGEST_NAME = 40;

const shortCode = (text: string): string => code(shortened(text, LONGEST_NAME));

/** Lists as many items as fit in a hover, and says how many more there are. */
function shortList(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  let length = 0;
  const shown = items.filter((item, i) => {
    length += widthOf(item);
    return i === 0 || length <= LONGEST_LIST;
  });
  return listed(
    shown.length < items.length ? [...shown, t('{count} more', { count: items.length - shown.length })] : shown,
    conjunction,
  );
}

function describeKey(key: string, schema: Schema): string {
  const facts = { key: code(key), expected: expectation(schema), value: code(String(schema.default)) };
  return paragraphs(
    schema.default === undefined
      ? t('**{key}**: {expected}', facts)
      : t('**{key}**: {expected}; {value} if absent', facts),
    descriptionOf(schema),
  );
}

function neighbours(edges: readonly PatternEdge[], end: 'from' | 'to'): string {
  const described = edges.map((edge) => {
    const label = conditionLabel(edge.condition);
    return shortCode(edge[end] ?? '?') + (label ? ` (${shortCode(label)})` : '');
  });
  return shortList(described) || t('none');
}

function rolesOf({ pattern, graph }: Analysis, { kind, routes = [] }: PatternNode, vertex: Vertex): string[] {
  const roles = [
    kind === 'judge'
      ? t('judge, answers {routes}', { routes: shortList(routes.map(shortCode), 'or') })
      : kind
        ? t('llm node')
        : t('a node'),
  ];
  if (vertex.group !== undefined)
    roles.push(
      t('a branch of {group}, joined at {join}', {
        group: code(vertex.id),
        join: code(pattern.groups[vertex.group].join ?? '?'),
      }),
    );
  if (vertex === graph.entry) roles.push(t('the entry'));
  return roles;
}

function loopLines({ pattern, graph, worstCase }: Analysis, vertex: Vertex): string[] {
  const { loop } = vertex;
  if (!loop) return [];
  const cycles = shortList(cyclesOf(graph, loop).map((cycle) => code(shortened(cycleText(cycle), LONGEST_LIST))));
  const isBounded = pattern.setsMaxIterations && loop.judges.length > 0;
  return [
    loop.judges.includes(vertex) ? t('Judge of the loop {cycles}', { cycles }) : t('In the loop {cycles}', { cycles }),
    worstCase ? t('It runs at most {times}.', { times: quantity.times(worstCase.runsOf(vertex)) }) : '',
    isBounded ? '' : t('The loop is **unbounded**.'),
  ];
}

function describeNode(analysis: Analysis, id: string): string | undefined {
  const { pattern, graph } = analysis;
  const incoming = t('In: {nodes}', {
    nodes: neighbours(
      pattern.edges.filter(({ to }) => to === id),
      'from',
    ),
  });
  if (id === FINALIZE) {
    const title = pattern.finalArtifact
      ? t('**`finalize`**: the last step of every run, with the result {artifact}', {
          artifact: code(pattern.finalArtifact),
        })
      : t('**`finalize`**: the last step of every run');
    return paragraphs(title, bullets(incoming));
  }
  const node = pattern.nodes[graph.nodeIndex.get(id) ?? -1];
  const vertex = vertexNamed(graph, id);
  if (!node || !vertex) return undefined;
  const outgoing = t('Out: {nodes}', {
    nodes: neighbours(
      pattern.edges.filter(({ from }) => from === id),
      'to',
    ),
  });
  return paragraphs(
    `**${code(id)}**: ${rolesOf(analysis, node, vertex).join('; ')}`,
    bullets(incoming, outgoing, ...loopLines(analysis, vertex)),
  );
}

function describeRoute({ edges }: Pattern, route: string, judge: string | undefined): string {
  const targets = edges
    .filter(({ from, condition }) => from === judge && condition.type === 'route' && condition.route === route)
    .map(({ to = '?' }) => code(to));
  const facts = { route: code(route), judge: code(judge ?? '?'), targets: shortList(targets) };
  return targets.length > 0
    ? t('**{route}**: a route of {judge}, which leads to {targets}', facts)
    : t('**{route}**: a route of {judge}', facts);
}

function describeStateKey({ nodes, state }: Pattern, name: string): string {
  const { type, merge } = state?.get(name) ?? {};
  const key = code(name);
  const users = (list: 'reads' | 'writes'): string =>
    shortList(nodes.filter((node) => node[list]?.includes(name)).map(({ id = '?' }) => code(id))) || t('no node');
  return paragraphs(
    type && merge
      ? t('**{key}**: a state key of type `{type}`, merged by `{merge}`', { key, type, merge })
      : t('**{key}**: a state key', { key }),
    bullets(t('Written by {nodes}', { nodes: users('writes') }), t('Read by {nodes}', { nodes: users('reads') })),
  );
}

function describe(analysis: Analysis, { kind, name, owner }: Occurrence): string | undefined {
  if (kind === 'node') return describeNode(analysis, name);
  if (kind === 'route') return describeRoute(analysis.pattern, name, owner);
  return kind === 'state' ? describeStateKey(analysis.pattern, name) : undefined;
}

/** `manual` is the URL of the manual's folder. `recorded` gives the runs of this pattern that are open, if any. */
export function hover(
  analysis: Analysis,
  offset: number,
  manual: string,
  recorded?: () => TraceSummary | undefined,
): Hover | undefined {
  const hit = hitAt(analysis.document, offset);
  if (!hit) return undefined;
  const { node: span, isKey } = hit;
  const path = pathInPattern(analysis.document, hit.path);
  const key = String(path.at(-1));
  if (LOOP_SETTINGS.includes(key) && path[0] !== 'state_schema') {
    const isInRunner = key === 'max_loops' && path[0] === 'nodes' && path[2] === 'runner';
    const runs = key === 'max_iterations' ? recorded?.() : undefined;
    const markdown = loopSettingHover(analysis, isInRunner ? Number(path[1]) : undefined, manual);
    return { span, markdown: paragraphs(runs ? recordedLimits(runs) : '', markdown) };
  }
  const isRuns = path[0] === 'nodes' && path[2] === STOP_KEY && key === 'runs';
  const schema = isKey || isRuns ? schemaAt(path) : undefined;
  if (schema && isRuns)
    return { span, markdown: paragraphs(describeKey(key, schema), oneMoreRunOf(analysis, Number(path[1]))) };
  if (schema && (path[0] !== 'state_schema' || path.length !== 2)) return { span, markdown: describeKey(key, schema) };
  const occurrence = occurrenceAt(analysis, offset);
  const markdown = occurrence && describe(analysis, occurrence);
  return occurrence && markdown ? { span: nameSpan(analysis.document, occurrence), markdown } : undefined;
}
