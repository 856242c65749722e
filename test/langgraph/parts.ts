// The patterns of parts.test.ts and parts.py, which plug ordinary LangGraph parts into the generated code.
import { BOUNDED, edit, sketch } from '../support/engine';

export const PATTERNS = {
  short: sketch('work>finalize', {
    top: 'state_schema:\n  messages: {type: list, merge: append_list}\n  total: {type: integer, merge: sum_int}\n',
    extra: {
      work: `system_append: "Say \\"hi\\"\\n", prompt: {system_append: 안녕 👩‍💻}, runner: {max_loops: 2, exclude_tools: [shell.exec]},
        guardrails: {tool_call_budget: {web.search: 2, __proto__: 1}}, artifacts: {primary: out.md, secondary: [log.md]}`,
    },
  }),
  // Its worst case is 41 steps.
  long: edit(BOUNDED, ': 3', ': 20'),
  pausing: sketch('a>j j>a:redo j>finalize:ok', {
    top: 'checkpointer: memory\n',
    extra: { j: 'interrupt_before: true' },
  }),
  pausingAfter: sketch('a>j j>a:redo j>finalize:ok', {
    top: 'checkpointer: memory\n',
    extra: { j: 'interrupt_after: true' },
  }),
};

export const SETTINGS = {
  kind: 'llm',
  prompt: 'Say "hi"\n\n안녕 👩‍💻',
  runner: { mode: 'execute', max_loops: 2, force_tool: null, exclude_tools: ['shell.exec'], min_proposals: null },
  tool_call_budget: JSON.parse('{"web.search": 2, "__proto__": 1}'),
  artifacts: { primary: 'out.md', secondary: ['log.md'] },
  routes: [],
  reads_state: [],
  writes_state: {},
  needs_approval: false,
  calls_model: true,
};
