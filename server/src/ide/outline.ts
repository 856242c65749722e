import type { Analysis } from '../analysis/analysis';
import { rootOf } from '../syntax/locate';
import type { YamlNode } from '../syntax/node';
import type { Span } from '../syntax/spans';
import { conditionLabel } from '../wording/graph';

export interface OutlineItem {
  readonly kind: 'section' | 'llm' | 'judge' | 'edge' | 'group' | 'state' | 'setting';
  readonly name: string;
  readonly detail?: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children?: readonly OutlineItem[];
}

type Label = Pick<OutlineItem, 'kind' | 'name' | 'detail'>;

function labelOf({ pattern }: Analysis, section: string, index: number): Label | undefined {
  if (section === 'nodes' && pattern.nodes[index]) {
    const { id, kind, routes } = pattern.nodes[index];
    return {
      kind: kind ?? 'llm',
      name: id ?? '',
      detail: kind === 'judge' ? `judge: ${routes?.join(', ') ?? ''}` : kind,
    };
  }
  if (section === 'edges' && pattern.edges[index]) {
    const { from = '?', to = '?', condition } = pattern.edges[index];
    return { kind: 'edge', name: `${from} → ${to}`, detail: conditionLabel(condition) };
  }
  const group = section === 'parallel_groups' ? pattern.groups[index] : undefined;
  return (
    group && { kind: 'group', name: group.id ?? '', detail: `${group.branches.join(' + ')} → ${group.join ?? '?'}` }
  );
}

function childrenOf(analysis: Analysis, section: string, value: YamlNode): OutlineItem[] {
  if (value.kind === 'map') {
    const kind = section === 'state_schema' ? 'state' : 'setting';
    return value.entries.map((entry) => ({
      kind,
      name: entry.key.name ?? '',
      detail: entry.value.name,
      span: entry,
      nameSpan: entry.key,
    }));
  }
  return value.children.flatMap((item, index) => {
    const label = labelOf(analysis, section, index);
    const id = item.indexOf('id');
    return label ? [{ ...label, span: item, nameSpan: id < 0 ? item : item.at(id) }] : [];
  });
}

export function outline(analysis: Analysis): OutlineItem[] {
  return rootOf(analysis.document).entries.flatMap((entry) => {
    const name = entry.key.name ?? '';
    return entry.value.kind === 'scalar'
      ? []
      : [
          {
            kind: 'section',
            name,
            span: entry,
            nameSpan: entry.key,
            children: childrenOf(analysis, name, entry.value),
          },
        ];
  });
}
