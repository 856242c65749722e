// What other workflow tools, and models that have read their manuals, call our keys and values.

const table = (words: Record<string, string>): ReadonlyMap<string, readonly string[]> =>
  new Map(Object.entries(words).map(([ours, others]) => [ours, others.split(' ')]));

/** Our keys with their synonyms. Related is not enough: `tools` is not `exclude_tools`. */
const KEYS = table({
  id: 'name key label node node_id node_name step pattern pattern_id',
  version: 'ver revision',
  category: 'type kind domain topic',
  description: 'desc summary about',
  defaults: 'settings config limits options',
  max_iterations:
    'iterations max_rounds rounds max_cycles max_revisions max_retries max_attempts loop_limit iteration_limit',
  max_total_tool_calls: 'max_tool_calls total_tool_calls',
  max_web_search_calls: 'max_searches max_web_searches max_search_calls',
  pass_threshold: 'threshold min_score pass_score',
  checkpointer: 'checkpoint checkpointing persistence',
  state_schema: 'state',
  merge: 'reducer strategy merge_strategy',
  parallel_groups: 'parallel groups',
  branches: 'nodes members',
  nodes: 'steps tasks agents states stages',
  kind: 'type node_type',
  max_loops: 'loops max_attempts attempts',
  force_tool: 'tool_choice required_tool',
  exclude_tools: 'exclude deny_tools denied_tools blocked_tools disallowed_tools forbidden_tools',
  tool_call_budget: 'budget tool_budget',
  artifacts: 'output outputs',
  primary: 'main',
  route_values: 'routes route options choices values outcomes verdicts',
  system_append: 'system system_prompt system_message instructions instruction append',
  reads_state: 'reads',
  writes_state: 'writes',
  edges: 'transitions links connections flow',
  from: 'source src start origin from_node',
  to: 'target dest destination dst next goto end to_node',
  when: 'condition cond if guard',
  finalize: 'final finish end output result',
  artifact: 'output file result',
});

const VALUES = table({
  llm: 'agent model ai chat prompt worker generator writer llm_call',
  judge: 'evaluator eval critic reviewer grader router decision',
  execute: 'run',
  string: 'text',
  integer: 'int number',
  float: 'number double',
  list: 'array',
  dict: 'object map mapping',
  append_list: 'add extend',
  sum_int: 'add',
  last_write: 'overwrite replace',
});

/** `maxRounds`, `max-rounds` and `Max Rounds` as `max_rounds`. */
export function snakeCase(word: string): string {
  return word
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
}

export function isOtherKeyFor(ours: string, written: string): boolean {
  return KEYS.get(ours)?.includes(snakeCase(written)) === true;
}

export function isOtherValueFor(ours: string, written: string): boolean {
  return VALUES.get(ours)?.includes(snakeCase(written)) === true;
}
