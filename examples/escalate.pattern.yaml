# The same failure twice in a row goes to a person. Costs are in cents.
id: migration_repair
version: 1
category: engineering
description: Mend a failing migration, and hand it to a person when no progress is made

defaults:
  max_iterations: 6

checkpointer: memory

nodes:
  - id: diagnose
    kind: llm
    x-cost: 1

  - id: patch
    kind: llm
    runner:
      max_loops: 2
    artifacts:
      primary: migration.sql
    x-cost: 4

  - id: run_tests
    kind: llm
    guardrails:
      tool_call_budget:
        shell.exec: 1
    x-cost: 0

  - id: verify
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [green, red, stuck]
    x-cost: 0.5
    # The generated code enforces this. euleragent ignores it.
    x-stop:
      runs: 4
      repeats: 2
      seconds: 1500
      then: stuck

  - id: ask_person
    kind: llm
    interrupt_before: true
    x-cost: 0

edges:
  - from: diagnose
    to: patch
  - from: patch
    to: run_tests
  - from: run_tests
    to: verify
  - from: verify
    to: finalize
    when: "judge.route == green"
  - from: verify
    to: patch
    when: "judge.route == red"
  - from: verify
    to: ask_person
    when: "judge.route == stuck"
  - from: ask_person
    to: finalize

finalize:
  artifact: migration.sql
