id: release_notes
version: 1
category: writing
description: Write release notes, and rework them until an editor approves

defaults:
  max_iterations: 3
  max_total_tool_calls: 12

nodes:
  - id: write
    kind: llm
    artifacts:
      primary: notes.md

  - id: review
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [approve, rework]

  - id: improve
    kind: llm
    runner:
      max_loops: 2
    artifacts:
      primary: notes.md

edges:
  - from: write
    to: review
  - from: review
    to: finalize
    when: "judge.route == approve"
  - from: review
    to: improve
    when: "judge.route == rework"
  - from: improve
    to: review

finalize:
  artifact: notes.md
