// The constants of a generated file, which are all that comes from the pattern apart from its types.
import { type Graph, idsOf, type Link, nodesOf, routesOf, staysInLoop, type Vertex } from '../../graph/graph';
import { type Guard, guardOf, stopRulesOf } from '../../graph/guard';
import { modelCallsOf, type WorstCase } from '../../graph/worst-case/worst-case';
import { FINALIZE } from '../../model/pattern';
import { child, type Value, valueAt } from '../../syntax/value';
import { interruptedNodes } from '../ir';
import { type Data, type Fields, literal, type Syntax, Tuple } from './literal';
import type { GraphNames } from './names';

export interface Dialect extends Syntax {
  readonly comment: string;
  /** The entry in `NODES` of a node that is no judge. */
  plainNode(to: string): Data;
  declare(name: Constant, value: string): string;
}

export type Constant = keyof ReturnType<typeof constants>;

const COMMENTS: Partial<Record<Constant, string[]>> = {
  FINAL_ARTIFACT: ['The entry of `artifacts` that is the result.'],
  NODE_SETTINGS: ['What the pattern says of each node.'],
  STATE: ['Each state key, and how writes to it are merged.'],
  ENTRY: [
    "A judge takes its first edge that holds. `loops` marks an edge that stays in the judge's loop.",
    "`stop` is a judge's x-stop, whose `to` is where a stopped run goes.",
    'The nodes of a group run side by side, as one step.',
  ],
  NODE_NAMES: [
    "Names that LangGraph refuses, and what they are called inside the graph. Handlers use the pattern's names.",
  ],
};

function edgeRow(link: Link): Fields {
  const { condition } = link;
  const test: Fields =
    condition.type === 'score'
      ? { score: new Tuple([condition.operator, condition.threshold]) }
      : { route: condition.type === 'route' ? condition.route : '' };
  return { ...test, to: link.to.id, loops: staysInLoop(link) };
}

function stopRow({ limit, repeats, seconds, exit }: Guard): Fields {
  return { runs: limit, repeats: repeats ?? null, seconds: seconds ?? null, to: exit?.link.to.id ?? null };
}

function nodeRows(graph: Graph, vertex: Vertex, dialect: Dialect): [string, Data][] {
  if (vertex.kind !== 'judge') return idsOf(graph, vertex).map((id) => [id, dialect.plainNode(vertex.out[0].to.id)]);
  const writes = nodesOf(graph, vertex)[0].writes ?? [];
  const stop: Fields = stopRulesOf(graph, vertex) ? { stop: stopRow(guardOf(graph, vertex)) } : {};
  return [[vertex.id, { routes: routesOf(graph, vertex), writes, edges: vertex.out.map(edgeRow), ...stop }]];
}

function settingsRow(
  { pattern }: Graph,
  index: number,
  beforeApprovals: ReadonlySet<string | undefined>,
): [string, Fields] {
  const node = pattern.nodes[index];
  const written: Value | undefined = valueAt(pattern.data, ['nodes', index]);
  const prompts = [child(written, 'system_append'), child(child(written, 'prompt'), 'system_append')];
  const files = (kind: string): string[] =>
    node.artifacts.flatMap(({ name, path }) => (path[1] === kind ? [name] : []));
  const settings = {
    kind: node.kind ?? 'llm',
    prompt: prompts.filter((prompt) => typeof prompt === 'string').join('\n'),
    runner: {
      mode: node.mode ?? 'execute',
      max_loops: node.maxLoops ?? 1,
      force_tool: node.forceTool ?? null,
      exclude_tools: node.excludedTools,
      min_proposals: node.minProposals ?? null,
    },
    tool_call_budget: Object.fromEntries(node.toolBudgets),
    artifacts: { primary: files('primary')[0] ?? null, secondary: files('secondary') },
    routes: node.kind === 'judge' ? (node.routes ?? []) : [],
    reads_state: node.reads ?? [],
    writes_state: Object.fromEntries((node.writes ?? []).map((key) => [key, pattern.state?.get(key)?.type ?? null])),
    needs_approval: node.mode === 'plan' || beforeApprovals.has(node.id),
    calls_model: modelCallsOf(node) > 0,
  };
  return [node.id ?? '', settings];
}

function constants({ graph, recursionLimit }: WorstCase, names: GraphNames, dialect: Dialect) {
  const { pattern } = graph;
  const { vertices } = names;
  const groups = vertices.filter(({ kind }) => kind === 'group');
  const beforeApprovals = new Set(
    pattern.edges.filter(({ condition }) => condition.type === 'approvals_resolved').map(({ from }) => from),
  );
  return {
    PATTERN: { id: pattern.id, description: pattern.description },
    RECURSION_LIMIT: recursionLimit,
    MAX_ITERATIONS: pattern.maxIterations ?? null,
    MAX_TOTAL_TOOL_CALLS: pattern.maxToolCalls ?? null,
    MAX_WEB_SEARCH_CALLS: pattern.maxWebSearches ?? null,
    FINAL_ARTIFACT: pattern.finalArtifact ?? '',
    NODE_SETTINGS: Object.fromEntries(
      vertices.flatMap(({ nodes }) => nodes.map((index) => settingsRow(graph, index, beforeApprovals))),
    ),
    STATE: new Map(Array.from(names.state, ([key, { merge = '' }]) => [key, merge])),
    ENTRY: graph.entry?.id ?? FINALIZE,
    NODES: new Map(vertices.flatMap((vertex) => nodeRows(graph, vertex, dialect))),
    GROUPS: new Map(groups.map((group) => [group.id, idsOf(graph, group)])),
    INTERRUPT_BEFORE: interruptedNodes(graph, 'interruptBefore'),
    INTERRUPT_AFTER: interruptedNodes(graph, 'interruptAfter'),
    NODE_NAMES: names.renamedNodes,
    STATE_NAMES: names.renamedKeys,
  } satisfies Fields;
}

export function header(worstCase: WorstCase, { comment }: Dialect): string {
  return [
    'Generated by pattern-yaml. Edit the pattern and compile it again, not this file.',
    `A run takes at most ${worstCase.steps} steps, which needs recursion_limit ${worstCase.recursionLimit}.`,
    '',
    'Pass a model and tools, or a handler for a node: a function from the state to an update, or a Runnable.',
    "A judge's update has `route`, and `score` if an edge tests it. It may have `reason` and `suggestions`.",
    'In the state, `__verdicts__` lists what the judges said, and `__forced_finalize__` tells whether the loop guard',
    'ended the run.',
    '',
    'This file enforces routing, max_iterations, x-stop, state merges, parallel groups and interrupts.',
    'It enforces max_loops, tool budgets and approvals on the model and the tools that you pass. A handler gets',
    'those from guarded(); calls that it makes in any other way are not counted or held.',
  ]
    .map((line) => `${comment} ${line}`.trimEnd())
    .join('\n');
}

export function tables(worstCase: WorstCase, names: GraphNames, dialect: Dialect): string {
  const entries = Object.entries(constants(worstCase, names, dialect)) as [Constant, Data][];
  return entries
    .flatMap(([name, value]) => [
      ...(COMMENTS[name]?.map((line, i) => `${i === 0 ? '\n' : ''}${dialect.comment} ${line}`) ?? []),
      dialect.declare(name, literal(value, dialect)),
    ])
    .join('\n');
}
