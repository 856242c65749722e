import { type Graph, idsOf, isReachable, nodesOf, type Vertex } from '../graph/graph';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Condition } from '../model/condition';
import { FINALIZE, unusedName } from '../model/pattern';
import { wholeNumber } from '../syntax/scalars';
import { isMap, type Path, type Value, type ValueMap } from '../syntax/value';

const COUNTER_KEY = '__iteration_count__';
const OWN_KEYS = ['ir_version', 'graph_type', 'langgraph_builder'];

function parsedWhen(condition: Condition): Value {
  if (condition.type === 'route') return { type: 'route', route: condition.route };
  if (condition.type === 'score')
    return { type: 'score', operator: condition.operator, threshold: condition.threshold };
  return { type: condition.type };
}

function pathMap(judge: Vertex): Value {
  const paths = new Map<string, string>();
  for (const { condition, to } of judge.out) {
    const label =
      condition.type === 'score'
        ? `judge.score ${condition.operator} ${condition.threshold}`
        : condition.type === 'route'
          ? condition.route
          : '';
    if (!paths.has(label)) paths.set(label, to.id);
  }
  if (judge.loop)
    paths.set(
      unusedName('__forced__', (label) => paths.has(label)),
      FINALIZE,
    );
  return Object.fromEntries(paths);
}

export function interruptedNodes(graph: Graph, when: 'interruptBefore' | 'interruptAfter'): string[] {
  const reachable = graph.vertices.filter((vertex) => isReachable(graph, vertex));
  return reachable.flatMap((vertex) => idsOf(graph, vertex).filter((_, i) => nodesOf(graph, vertex)[i][when]));
}

function builder({ graph, withoutStop }: WorstCase): Value {
  const reachable = graph.vertices.filter((vertex) => isReachable(graph, vertex));
  const judges = graph.vertices.filter((vertex) => vertex.loop && vertex.kind === 'judge').map(({ id }) => id);
  const guard = {
    counter_key: COUNTER_KEY,
    target_nodes: judges,
    limit: graph.pattern.maxIterations ?? null,
    on_exceed: 'force_route_to_finalize',
  };
  return {
    entry_point: graph.entry?.id ?? FINALIZE,
    edges: reachable
      .filter(({ kind }) => kind !== 'judge')
      .map(({ id, out }) => ({ source: id, target: out[0].to.id })),
    conditional_edges: reachable
      .filter(({ kind }) => kind === 'judge')
      .map((judge) => ({ source: judge.id, path_map: pathMap(judge) })),
    interrupt_before: interruptedNodes(graph, 'interruptBefore'),
    interrupt_after: interruptedNodes(graph, 'interruptAfter'),
    recursion_limit: withoutStop.recursionLimit,
    runtime_guards: judges.length > 0 ? { max_iterations: guard } : {},
  };
}

/** The IR, as schemas/ir.schema.json describes it. */
export function intermediateRepresentation(worstCase: WorstCase, data = worstCase.graph.pattern.data): Value {
  const { pattern } = worstCase.graph;
  const { id, version, category, description, defaults, nodes, edges, finalize, ...others } = data;
  const written = Array.isArray(edges) ? edges.filter(isMap) : [];
  const kept = Object.entries(others).map(([key, value]) => [
    OWN_KEYS.includes(key) ? unusedName(`x-${key}`, (name) => name in others) : key,
    value,
  ]);
  return {
    ir_version: 1,
    graph_type: 'graph',
    ...{ id, version, category, description, defaults: defaults ?? {}, nodes },
    edges: pattern.edges.map(({ when, condition }, i) => ({ ...written[i], when, parsed_when: parsedWhen(condition) })),
    finalize,
    ...Object.fromEntries(kept),
    langgraph_builder: builder(worstCase),
  };
}

/** The IR as JSON. A long whole number keeps every digit, and `.inf` and `.nan`, which JSON lacks, become text. */
export function irText(worstCase: WorstCase): string {
  const { data, writtenAt } = worstCase.graph.pattern;
  // JSON.stringify cannot print such a number, so it is printed as marked text and then unquoted.
  const taken = new Set(JSON.stringify(data).match(/digits(?:_\d+)?(?==)/g));
  const mark = `${unusedName('digits', (name) => taken.has(name))}=`;
  // Aliases can repeat a number of many digits, which is slow to convert.
  const digits = new Map<string, string | undefined>();
  const exact = (value: Value, path: Path): Value => {
    if (Array.isArray(value)) return value.map((item, i) => exact(item, [...path, i]));
    if (isMap(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, exact(inner, [...path, key])]));
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    const written = writtenAt(path);
    if (!digits.has(written)) digits.set(written, wholeNumber(written)?.toString());
    const whole = digits.get(written);
    return whole !== undefined ? `${mark}${whole}` : Number.isFinite(value) ? value : written;
  };
  const text = JSON.stringify(intermediateRepresentation(worstCase, exact(data, []) as ValueMap), undefined, 2);
  return `${text.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1')}\n`;
}
