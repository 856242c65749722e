import { t } from '@vscode/l10n';
import { set } from '../syntax/patch/change';
import { checkpointerIfNone } from './parts';
import type { Refactoring } from './refactoring';

export const askPerson: Refactoring = {
  name: 'askPerson',
  title: () => t('Ask a person before this step'),
  onNode: ({ pattern }, node) =>
    pattern.nodes[node].interruptBefore
      ? undefined
      : { changes: [...checkpointerIfNone(pattern), set(['nodes', node, 'interrupt_before'], true)] },
};
