# Two cycles pass through `verify`, and they share its count.
id: build_repair
version: 1
category: engineering
description: Patch a failing build, and look the error up when patching is stuck

defaults:
  max_iterations: 4
  max_total_tool_calls: 30
  max_web_search_calls: 6

nodes:
  - id: reproduce
    kind: llm
    artifacts:
      primary: change.diff

  - id: verify
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [green, red, stuck]

  - id: patch
    kind: llm
    runner:
      max_loops: 2
    artifacts:
      primary: change.diff

  - id: look_up
    kind: llm
    runner:
      mode: plan
      force_tool: web.search
    guardrails:
      tool_call_budget:
        web.search: 2

edges:
  - from: reproduce
    to: verify
  - from: verify
    to: finalize
    when: "judge.route == green"
  - from: verify
    to: patch
    when: "judge.route == red"
  - from: verify
    to: look_up
    when: "judge.route == stuck"
  - from: look_up
    to: patch
    when: approvals_resolved
  - from: patch
    to: verify

finalize:
  artifact: change.diff
