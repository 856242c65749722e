# The three searches run side by side, and count as one step.
id: market_brief
version: 1
category: research
description: Search three sources at once, and search again while the brief has gaps

defaults:
  max_iterations: 2

state_schema:
  findings:
    type: list
    merge: append_list

parallel_groups:
  - id: gather
    branches: [news, filings, forums]
    join: summarise

nodes:
  - id: scope
    kind: llm
  - id: news
    kind: llm
    writes_state: [findings]
  - id: filings
    kind: llm
    writes_state: [findings]
  - id: forums
    kind: llm
    writes_state: [findings]
  - id: summarise
    kind: llm
    reads_state: [findings]
    artifacts:
      primary: brief.md
  - id: assess
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [complete, gaps]

edges:
  - from: scope
    to: news # An edge to one branch starts them all.
  - from: summarise
    to: assess
  - from: assess
    to: finalize
    when: "judge.route == complete"
  - from: assess
    to: news
    when: "judge.route == gaps"

finalize:
  artifact: brief.md
