import { t } from '@vscode/l10n';
import { type Graph, testedRoutes } from '../../graph/graph';
import { type ConditionFault, parseCondition, type Repair } from '../../model/condition';
import { paraphrase } from '../../model/paraphrase';
import { remove, set } from '../../syntax/patch/change';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { changeTo, choice, fix, likely } from '../fixes/builders';
import { asWritten, value } from '../place';
import type { Fix, Rule } from '../rule';

export const invalidCondition: Rule = {
  code: 'INVALID_CONDITION',
  severity: 'error',
  manual: () => ({
    what: t('A `when` is not a condition, or tests `judge.*` on an edge from an `llm` node.'),
    why: t(
      'The edge could never be decided. The conditions are `true`, `approvals_resolved`, `judge.route == NAME` and `judge.score OP NUMBER`.',
    ),
    fix: t('Correct the marked token, or make the node a judge.'),
    example: `
 nodes:
   - {id: check, kind: judge, judge: {route_values: [ok]}}
 edges:
-  - {from: check, to: finalize, when: "judge.route = ok"}
+  - {from: check, to: finalize, when: "judge.route == ok"}`,
  }),
  *check({ pattern, graph }) {
    const { edges, nodes } = pattern;
    for (let edge = 0; edge < edges.length; edge++) {
      const { condition, from = '' } = edges[edge];
      if (condition.type === 'invalid') {
        const path = ['edges', edge, 'when'];
        const { token, fault, repair } = condition;
        yield {
          at: asWritten(value(path, token)),
          message: describe(fault, token.text),
          fixes: () => {
            if (repair && parseCondition(repair.text).type !== 'invalid')
              return [likely(fix('change-condition', repairTitle(fault, token.text, repair), set(path, repair.text)))];
            const meant = paraphrase(edges[edge].when, from, nodes[graph.nodeIndex.get(from) ?? -1]?.routes ?? []);
            return [meant !== undefined && { ...changeTo(path, meant), id: 'change-condition' }];
          },
        };
      } else if (condition.type === 'route' || condition.type === 'score') {
        const node = graph.nodeIndex.get(from);
        if (node === undefined || nodes[node].kind !== 'llm' || pattern.isInDamagedText(from)) continue;
        yield {
          at: value(['edges', edge, 'when'], condition.subject),
          message:
            condition.type === 'route'
              ? t('{node} is an llm node, which gives no route to test. Make it a judge, or use "true".', {
                  node: quoted(from),
                })
              : t('{node} is an llm node, which gives no score to test. Make it a judge, or use "true".', {
                  node: quoted(from),
                }),
          fixes: () => [
            makeJudge(graph, node),
            choice(fix('remove-condition', t('Remove the condition'), remove(['edges', edge, 'when']))),
          ],
        };
      }
    }
  },
};

function makeJudge({ pattern, vertexOfNode }: Graph, node: number): Fix {
  const { id, routes } = pattern.nodes[node];
  const tested = testedRoutes(vertexOfNode[node]);
  const listing = routes ? [] : [set(['nodes', node, 'judge', 'route_values'], tested.length > 0 ? tested : ['done'])];
  const title = t('Make {node} a judge', { node: quoted(id) });
  // A single condition may have come with a copied edge, so it is weak evidence of a judge.
  const claim = routes || tested.length > 1 ? likely : choice;
  return claim(fix('change-kind', title, set(['nodes', node, 'kind'], 'judge'), ...listing));
}

function describe(fault: ConditionFault, token: string): string {
  const forms = t('A condition is true, approvals_resolved, judge.route == NAME or judge.score >= NUMBER.');
  switch (fault) {
    case 'empty':
      return sentences(t('The condition is empty.'), forms);
    case 'unknown-subject':
      return sentences(t("'{token}' cannot start a condition.", { token }), forms);
    case 'too-long':
      return t(
        "The condition should end before '{token}'. An edge has one test: add an edge for another, or quote a name that has spaces.",
        { token },
      );
    case 'route-without-operator':
      return t("judge.route must be followed by == and a route's name.");
    case 'score-without-operator':
      return t('judge.score must be followed by >= or > or <= or < or == and a number from 0 to 1.');
    case 'route-wrong-operator':
      return t("judge.route is compared with ==, not '{token}'.", { token });
    case 'score-wrong-operator':
      return t("judge.score is compared with >= or > or <= or < or ==, not '{token}'.", { token });
    case 'route-without-operand':
      return t("== must be followed by a route's name.");
    case 'score-without-operand':
      return t('{token} must be followed by a number from 0 to 1.', { token });
    case 'route-wrong-operand':
      return t("{token} is not a route's name.", { token });
    case 'score-wrong-operand':
      return t("'{token}' is not a number from 0 to 1.", { token });
    case 'open-quote':
      return t('The quote around this name is not closed.');
    case 'odd-space':
      return t(
        'The condition has a non-breaking or other special space, which the runtime does not read as a space. Use a plain one.',
      );
    case 'curly-quote':
      return t('{token} is a curly quote, which does not quote anything. Use a straight one.', { token });
  }
}

function repairTitle(fault: ConditionFault, token: string, repair: Repair): string {
  if (fault === 'odd-space') return t('Use plain spaces');
  if (fault === 'curly-quote') return t('Use straight quotes');
  return t("Change '{token}' to '{meant}'", { token, meant: repair.token ?? repair.text });
}
