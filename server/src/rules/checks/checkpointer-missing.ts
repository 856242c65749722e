import { t } from '@vscode/l10n';
import { set } from '../../syntax/patch/change';
import { listedNames } from '../../wording/names';
import { fix, likely } from '../fixes/builders';
import { key } from '../place';
import type { Rule } from '../rule';

export const checkpointerMissing: Rule = {
  code: 'CHECKPOINTER_MISSING',
  severity: 'error',
  manual: () => ({
    what: t('A node has an interrupt, and the pattern has no `checkpointer`.'),
    why: t('A run that pauses without saving its state cannot be resumed.'),
    fix: t('Add `checkpointer: memory`, or `sqlite` to outlive the process.'),
    example: `
+checkpointer: memory
 nodes:
   - {id: write, kind: llm, interrupt_before: true}`,
  }),
  *check({ pattern: { data, nodes, isInDamagedText } }) {
    if (('checkpointer' in data && data.checkpointer !== false) || isInDamagedText('checkpointer')) return;
    const interrupts = nodes.flatMap(({ id, interruptBefore, interruptAfter }, node) =>
      interruptBefore || interruptAfter
        ? [{ id, at: key(['nodes', node, interruptBefore ? 'interrupt_before' : 'interrupt_after']) }]
        : [],
    );
    if (interrupts.length === 0) return;
    yield {
      at: interrupts[0].at,
      message: t(
        'The run pauses at {nodes}, and without a checkpointer it cannot be resumed. Add checkpointer: memory.',
        { nodes: listedNames(interrupts.map(({ id }) => id)) },
      ),
      related: interrupts.slice(1, 50).map(({ at }) => ({ at, message: t('This interrupt needs it too') })),
      fixes: () => [likely(fix('add-key', t('Add checkpointer: memory'), set(['checkpointer'], 'memory', 'nodes')))],
    };
  },
};
