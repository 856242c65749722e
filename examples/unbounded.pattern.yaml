# This loop has no bound. Put the cursor on the squiggle and open the lightbulb.
id: support_reply
version: 1
category: support
description: Answer a ticket, and reword the answer until its tone is right

nodes:
  - id: answer
    kind: llm
  - id: check_tone
    kind: judge
    judge:
      route_values: [kind, curt]
  - id: reword
    kind: llm
    runner:
      max_loops: 2

edges:
  - from: answer
    to: check_tone
  - from: check_tone
    to: finalize
    when: "judge.route == kind"
  - from: check_tone
    to: reword
    when: "judge.route == curt"
  - from: reword
    to: check_tone

finalize:
  artifact: reply.md
