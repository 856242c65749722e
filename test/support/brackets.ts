// Patterns whose brackets span lines.
import { parse } from 'yaml';
import { BOUNDED, HEAD, TAIL } from './engine';

export const JSON_STYLE = JSON.stringify(parse(BOUNDED), undefined, 2);
export const MIXED = `${HEAD}defaults: {
  max_iterations: 3,
  max_total_tool_calls: 10
}
nodes:
  - id: write
    kind: llm
    system_append: |
      Score it in [0, 1) and answer like this:
      {
        "score": 1
      }
    artifacts:
      primary: out.md
      secondary: [
        "notes.md",
        "sources.md"
      ]
  - id: check
    kind: judge
    judge: {
      schema: evaluator_v1,
      route_values: [ok, redo]
    }
edges:
  - { from: write, to: check }
  - { from: check, to: finalize,
      when: "judge.route == ok" }
  - {
      from: check,
      to: write,
      when: "judge.route == redo"
    }
${TAIL}`;
