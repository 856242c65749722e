import { cyclesOf, cycleText } from '../graph/cycles';
import { vertexNamed } from '../graph/graph';
import { conditionLabel } from '../model/condition';
import type { Occurrence } from '../model/occurrences';
import { FINALIZE, type PatternEdge } from '../model/pattern';
import { expectation, type Schema, schemaAt } from '../model/schema';
import { listed, times } from '../model/wording';
import { code } from '../output/markdown';
import type { Analysis } from '../rules/analysis';
import { LOOP_SETTINGS } from '../rules/settings-astray';
import { hitAt } from '../syntax/locate';
import type { Span } from '../syntax/text';
import { pathInPattern } from './anchored-path';
import { loopSettingHover } from './loop-hover';
import { nameSpan, occurrenceAt } from './symbols';

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

export function describeKey(key: string, schema: Schema): string {
  const fallback = schema.default === undefined ? '' : `; ${code(String(schema.default))} if absent`;
  return `**${code(key)}**: ${expectation(schema)}${fallback}\n\n${schema.description}`;
}

function neighbours(edges: readonly PatternEdge[], end: 'from' | 'to'): string {
  const described = edges.map((edge) => {
    const label = conditionLabel(edge.condition);
    return code(edge[end] ?? '?') + (label ? ` (${code(label)})` : '');
  });
  return listed(described) || 'none';
}

function describeNode(analysis: Analysis, id: string): string | undefined {
  const { pattern, graph } = analysis;
  const incoming = `- In: ${neighbours(
    pattern.edges.filter(({ to }) => to === id),
    'from',
  )}`;
  if (id === FINALIZE)
    return `**\`finalize\`**: the last step of every run${pattern.finalArtifact ? `, with the result ${code(pattern.finalArtifact)}` : ''}\n\n${incoming}`;
  const node = pattern.nodes[graph.nodeIndex.get(id) ?? -1];
  const vertex = vertexNamed(graph, id);
  if (!node || !vertex) return undefined;
  const { loop } = vertex;
  const roles = [
    node.kind === 'judge'
      ? `judge, answers ${listed((node.routes ?? []).map(code), 'or')}`
      : `${node.kind ?? 'a'} node`,
    vertex.group !== undefined &&
      `a branch of ${code(vertex.id)}, joined at ${code(pattern.groups[vertex.group].join ?? '?')}`,
    vertex === graph.entry && 'the entry',
  ];
  const lines = [
    `**${code(id)}**: ${roles.filter(Boolean).join('; ')}`,
    '',
    incoming,
    `- Out: ${neighbours(
      pattern.edges.filter(({ from }) => from === id),
      'to',
    )}`,
  ];
  if (loop) {
    const runs = analysis.worstCase?.runsOf(vertex);
    const bound =
      runs !== undefined
        ? `; runs at most ${times(runs)}`
        : pattern.setsMaxIterations && loop.anchors.length > 0
          ? ''
          : '; **unbounded**';
    lines.push(
      `- ${loop.anchors.includes(vertex) ? 'Anchor of the loop' : 'In the loop'} ${listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle))))}${bound}`,
    );
  }
  return lines.join('\n');
}

function describe(analysis: Analysis, { kind, name, owner }: Occurrence): string | undefined {
  const { edges, nodes, state } = analysis.pattern;
  if (kind === 'node') return describeNode(analysis, name);
  if (kind === 'route') {
    const targets = edges
      .filter(({ from, condition }) => from === owner && condition.type === 'route' && condition.route === name)
      .map(({ to = '?' }) => code(to));
    return `**${code(name)}**: a route of ${code(owner ?? '?')}${targets.length > 0 ? `, which leads to ${listed(targets)}` : ''}`;
  }
  const { type, merge } = state?.get(name) ?? {};
  const users = (list: 'reads' | 'writes'): string =>
    listed(nodes.filter((node) => node[list]?.includes(name)).map(({ id = '?' }) => code(id))) || 'no node';
  return `**${code(name)}**: a state key${type && merge ? ` of type \`${type}\`, merged by \`${merge}\`` : ''}\n\n- Written by ${users('writes')}\n- Read by ${users('reads')}`;
}

export function hover(analysis: Analysis, offset: number): Hover | undefined {
  const hit = hitAt(analysis.document, offset);
  if (!hit) return undefined;
  const { node: span, isKey } = hit;
  const path = pathInPattern(analysis.document, hit.path);
  const key = String(path.at(-1));
  if (LOOP_SETTINGS.includes(key) && path[0] !== 'state_schema') {
    return {
      span,
      markdown: loopSettingHover(
        analysis,
        key,
        key === 'max_loops' && path[0] === 'nodes' ? Number(path[1]) : undefined,
      ),
    };
  }
  const schema = isKey ? schemaAt(path) : undefined;
  if (schema && (path[0] !== 'state_schema' || path.length !== 2)) return { span, markdown: describeKey(key, schema) };
  const occurrence = occurrenceAt(analysis, offset);
  const markdown = occurrence && describe(analysis, occurrence);
  return occurrence && markdown ? { span: nameSpan(analysis.document, occurrence), markdown } : undefined;
}
