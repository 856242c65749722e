import { t } from '@vscode/l10n';
import type { StepView } from '../../server/src/lsp/requests';
import { byId, element, highlight } from './page';

const STEPS_LISTED = 200;

/** Lists a run's steps so far and marks them in the picture. Returns the current box. */
export function showSteps(
  steps: readonly (StepView & { readonly changes?: readonly string[] })[],
  current = steps.at(-1)?.box,
): SVGElement | undefined {
  const list = byId<HTMLOListElement>('steps');
  list.start = Math.max(1, steps.length - STEPS_LISTED + 1);
  list.replaceChildren(
    ...steps.slice(-STEPS_LISTED).map(({ title, answer, count, branch, changes = [] }) => {
      const item = element('li', '');
      item.append(
        element('b', title),
        count ? ` ${t('(run {count})', { count })}` : '',
        answer ? `: ${answer} ` : ' ',
        element('span', branch, 'muted'),
        ...changes.map((change) => element('div', change, 'change')),
      );
      return item;
    }),
  );
  list.scrollTop = list.scrollHeight;
  highlight(
    'visited',
    steps.flatMap(({ box, arrow }) => [box, arrow]),
  );
  return highlight('current', [current])[0];
}
