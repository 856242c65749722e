import { t } from '@vscode/l10n';
import { pathOf } from '../../graph/graph';
import { guardOf } from '../../graph/guard';
import { isApproval, pausesForPerson } from '../../graph/people';
import { STOP_KEY } from '../../model/extensions';
import { quoted } from '../../wording/names';
import { LIMIT, REVIEW_EDGES } from '../examples';
import { removeThen } from '../fixes/stops';
import { value } from '../place';
import type { Rule } from '../rule';

export const stopOverrulesPerson: Rule = {
  code: 'STOP_OVERRULES_PERSON',
  severity: 'warning',
  needsWorstCase: true,
  manual: () => ({
    what: t(
      'A judge that pauses for a person has an `x-stop` whose `then` is its only way out of the loop, or a route such as `approve` or `ok`.',
    ),
    why: t(
      'That answer is the approval. A person who keeps saying no gets a run that goes on as if they had said yes.',
    ),
    fix: t('Remove `then`, or give the judge a route for giving up and name that.'),
    example: `${LIMIT}
 checkpointer: memory
 nodes:
   - {id: write, kind: llm}
   - id: check
     kind: judge
     interrupt_before: true
     judge: {route_values: [ok, redo]}
-    x-stop: {then: ok}${REVIEW_EDGES}`,
  }),
  *check({ graph, worstCase }) {
    for (const judge of worstCase ? graph.loops.flatMap(({ judges }) => judges) : []) {
      const { exit } = guardOf(graph, judge);
      if (!exit || !pausesForPerson(graph, judge) || !isApproval(judge, exit.answer)) continue;
      yield {
        at: value([...pathOf(judge), STOP_KEY, 'then']),
        message: t(
          'When the person at {judge} sends the work back once too often, the run goes on as if they had answered {answer}. Remove then, or add a route for giving up and name that.',
          { judge: quoted(judge.id), answer: quoted(exit.answer) },
        ),
        fixes: () => [removeThen(graph, judge)],
      };
    }
  },
};
