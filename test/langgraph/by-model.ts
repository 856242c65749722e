// The patterns that a model runs in the tests of both languages.
import { edit, sketch } from '../support/engine';

const capped = (text, caps) => edit(text, 'max_iterations: 3', `max_iterations: 3, ${caps}`);
const single = (keys, top = '') => sketch('work>finalize', { extra: { work: keys }, top });
const STATE = `state_schema:
  notes: {type: list, merge: append_list}
  total: {type: integer, merge: sum_int}
  secret: {type: string, merge: last_write}
`;
const branches = (keys) => `id: t
version: 1
category: test
description: A test
defaults: {max_iterations: 3, max_web_search_calls: 3}
${STATE}parallel_groups: [{id: both, branches: [left, right], join: merge}]
nodes:
  - {id: start, kind: llm, runner: {exclude_tools: [web.search]}}
  - {id: left, kind: llm, writes_state: [notes], ${keys}}
  - {id: right, kind: llm, writes_state: [notes], ${keys}}
  - {id: merge, kind: llm, runner: {exclude_tools: [web.search]}}
edges: [{from: start, to: left}, {from: start, to: right}, {from: merge, to: finalize}]
finalize: {artifact: out.md}
`;

export const BY_MODEL = {
  review: sketch('draft>check check>draft:redo check>finalize:ok', {
    extra: {
      draft: 'system_append: Write well., artifacts: {primary: out.md}',
      check: 'system_append: Be strict., runner: {max_loops: 2}',
    },
  }),
  scored: sketch('draft>check check>draft:<0.8 check>finalize:>=0.8', { extra: { check: 'runner: {max_loops: 2}' } }),
  person: sketch('draft>check check>draft:redo check>finalize:ok', {
    top: 'checkpointer: memory\n',
    extra: { check: 'interrupt_before: true' },
  }),
  free: single('x-cost: 0'),
  keys: sketch('count>write write>finalize', {
    top: STATE,
    extra: {
      count: 'writes_state: [notes, total], runner: {max_loops: 2}',
      write: 'reads_state: [total], writes_state: [notes]',
    },
  }),
  research: capped(
    sketch('search>write write>finalize', {
      extra: {
        search: 'runner: {max_loops: 3, exclude_tools: [email.send]}, guardrails: {tool_call_budget: {web.search: 4}}',
        write: 'artifacts: {primary: out.md}',
      },
    }),
    'max_web_search_calls: 5, max_total_tool_calls: 7',
  ),
  forced: single('runner: {mode: plan, max_loops: 2, force_tool: web.search, min_proposals: 2}'),
  execute: single('runner: {max_loops: 2}, artifacts: {primary: out.md}'),
  plan: single(
    'runner: {mode: plan, max_loops: 3, exclude_tools: [shell.exec]}, guardrails: {tool_call_budget: {web.search: 3, email.send: 1}}',
  ),
  edge: edit(single('runner: {max_loops: 1}'), 'to: finalize', 'to: finalize, when: approvals_resolved'),
  parallel: branches('runner: {max_loops: 2}'),
  parallelPlan: branches('runner: {mode: plan, max_loops: 2}'),
};
