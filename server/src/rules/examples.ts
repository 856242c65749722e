// Building blocks for the examples in the rules' manual entries.
export const REVIEW_NODES = `
 nodes:
   - {id: write, kind: llm}
   - {id: check, kind: judge, judge: {route_values: [ok, redo]}}`;

export const REVIEW_EDGES = `
 edges:
   - {from: write, to: check}
   - {from: check, to: finalize, when: "judge.route == ok"}
   - {from: check, to: write, when: "judge.route == redo"}`;

export const LIMIT = `
 defaults: {max_iterations: 3}`;

export const NOTES_STATE = `
 state_schema:
   notes: {type: list, merge: append_list}`;

export const GROUP = `
 parallel_groups:
   - {id: gather, branches: [web, docs], join: write}`;

export const GROUP_NODES = `
 nodes:
   - {id: web, kind: llm, writes_state: [notes]}
   - {id: docs, kind: llm, writes_state: [notes]}
   - {id: write, kind: llm}`;
