import { t } from '@vscode/l10n';

export interface Template {
  /** The template's name on the command line, and the `id` of its pattern. */
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly text: string;
}

const head = (id: string, description: string): string =>
  `id: ${id}\nversion: 1\ncategory: general\ndescription: ${description}\n`;
const llm = (id: string, more = ''): string => `  - id: ${id}\n    kind: llm\n${more}`;
const judge = (id: string, routes: string): string =>
  `  - id: ${id}\n    kind: judge\n    judge:\n      schema: evaluator_v1\n      route_values: [${routes}]\n`;
const edge = (from: string, to: string, when = 'true'): string =>
  `  - from: ${from}\n    to: ${to}\n    when: "${when}"\n`;
const RESULT = '    artifacts:\n      primary: result.md\n';
const LIMIT = 'defaults:\n  max_iterations: 3\n';

function template(
  id: string,
  name: string,
  summary: string,
  settings: string[],
  nodes: string[],
  edges: string[],
): Template {
  const sections = [
    head(id, summary),
    ...settings,
    `nodes:\n${nodes.join('')}`,
    `edges:\n${edges.join('')}`,
    'finalize:\n  artifact: result.md\n',
  ];
  return { id, name, summary, text: sections.join('\n') };
}

export const templates = (): Template[] => [
  template(
    'review_loop',
    t('Review loop'),
    t('Write, have a judge review it, and rework until it passes'),
    [LIMIT],
    [llm('write', RESULT), judge('review', 'approve, rework'), llm('improve', RESULT)],
    [
      edge('write', 'review'),
      edge('review', 'finalize', 'judge.route == approve'),
      edge('review', 'improve', 'judge.route == rework'),
      edge('improve', 'review'),
    ],
  ),
  template(
    'straight_line',
    t('Straight line'),
    t('Two steps, one after the other'),
    [],
    [llm('outline'), llm('write', RESULT)],
    [edge('outline', 'write'), edge('write', 'finalize')],
  ),
  template(
    'score_gate',
    t('Score gate'),
    t('Rework until the score reaches a threshold'),
    [LIMIT],
    [llm('write', RESULT), judge('grade', 'graded'), llm('improve', RESULT)],
    [
      edge('write', 'grade'),
      edge('grade', 'finalize', 'judge.score >= 0.85'),
      edge('grade', 'improve', 'judge.score < 0.85'),
      edge('improve', 'grade'),
    ],
  ),
  template(
    'parallel_research',
    t('Parallel research'),
    t('Gather from two sources side by side, then combine them'),
    [
      'state_schema:\n  notes:\n    type: list\n    merge: append_list\n',
      'parallel_groups:\n  - id: gather\n    branches: [search_web, search_docs]\n    join: combine\n',
    ],
    [
      llm('plan'),
      llm('search_web', '    writes_state: [notes]\n'),
      llm('search_docs', '    writes_state: [notes]\n'),
      llm('combine', `    reads_state: [notes]\n${RESULT}`),
    ],
    [edge('plan', 'search_web'), edge('plan', 'search_docs'), edge('combine', 'finalize')],
  ),
  template(
    'human_approval',
    t('Human approval'),
    t('Prepare a message, and send it once a person approves'),
    ['checkpointer: memory\n'],
    [
      llm('write', RESULT),
      llm('send', '    interrupt_before: true\n    runner:\n      mode: plan\n      force_tool: email.send\n'),
    ],
    [edge('write', 'send'), edge('send', 'finalize', 'approvals_resolved')],
  ),
];
