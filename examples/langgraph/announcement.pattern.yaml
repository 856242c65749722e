id: announcement
version: 1
category: writing
description: Draft an announcement, revise it until a critic is content, and ask a person

defaults:
  max_iterations: 3
checkpointer: memory

nodes:
  - id: draft
    kind: llm
    system_append: Write a short announcement for our customers.
    artifacts:
      primary: announcement.md

  - id: critic
    kind: judge
    system_append: Say whether a customer can tell what changes, and when.
    judge:
      schema: evaluator_v1
      route_values: [clear, unclear]
    # A critic that is never content hands over to the person.
    x-stop:
      then: clear

  - id: revise
    kind: llm
    system_append: Revise the announcement so that it meets the critique.
    artifacts:
      primary: announcement.md

  - id: sign_off
    kind: judge
    interrupt_before: true
    judge:
      route_values: [approve, reject]

  - id: rework
    kind: llm
    system_append: Change the announcement as the person asks.
    artifacts:
      primary: announcement.md

edges:
  - from: draft
    to: critic
  - from: critic
    to: sign_off
    when: "judge.route == clear"
  - from: critic
    to: revise
    when: "judge.route == unclear"
  - from: revise
    to: critic
  - from: sign_off
    to: finalize
    when: "judge.route == approve"
  - from: sign_off
    to: rework
    when: "judge.route == reject"
  - from: rework
    to: sign_off

finalize:
  artifact: announcement.md
