// Without its comma or dash, a route runs on into the one before. That is good YAML, and only the edges show it.
import { t } from '@vscode/l10n';
import { locate } from '../../syntax/locate';
import { insertion, lineStart, replacement } from '../../syntax/text';
import type { RuleContext } from '../rule';
import { missingComma, missingDash, type Repair } from './repair';

export function joinedRoutes({ document, pattern }: RuleContext): Repair[] {
  const { text } = document;
  const tested = new Set(pattern.edges.map(({ condition }) => (condition.type === 'route' ? condition.route : '')));
  return pattern.nodes.flatMap(({ routes = [] }, index) =>
    routes.flatMap((route, i): Repair[] => {
      if (!route.includes(' ')) return [];
      const words = route.split(/ (?:- ?)?/);
      if (words.length !== 2 || tested.has(route) || !words.every((word) => word && tested.has(word))) return [];
      const { node, parent } = locate(document, ['nodes', index, 'judge', 'route_values', i]);
      if (node.style !== 'plain' || parent?.tree.kind !== 'list') return [];
      const gap = { start: node.start + words[0].length, end: node.end - words[1].length };
      if (parent.tree.flow) {
        const edits = [insertion(gap.start, ',')];
        return [{ span: { start: node.start, end: gap.start }, edits, describe: missingComma }];
      }
      const secondLine = { start: lineStart(text, gap.end), end: gap.end };
      if (secondLine.start < gap.start) return [];
      const start = text.slice(lineStart(text, node.start), node.start);
      const describe: Repair['describe'] = text.slice(secondLine.start, secondLine.end).includes('-')
        ? () => ({ message: t('This line is indented too far.'), title: t('Correct the indentation') })
        : missingDash;
      return [{ span: { start: gap.end, end: node.end }, edits: [replacement(secondLine, start)], describe }];
    }),
  );
}
