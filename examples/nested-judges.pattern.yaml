# Two judges in one loop, each with a count of its own. Ids may be in any script.
id: korean_translation
version: 1
category: translation
description: Translate into Korean, check the meaning and then the style, and publish

defaults:
  max_iterations: 3

checkpointer: memory

nodes:
  - id: 번역
    kind: llm
    interrupt_after: true
    artifacts:
      primary: 번역문.md

  - id: 의미_검토
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [정확함, 오역]

  - id: 문체_검토
    kind: judge
    judge:
      schema: evaluator_v1
      route_values: [graded]

  - id: polish_wording_for_the_house_style_guide
    kind: llm

  - id: 게시
    kind: llm

edges:
  - { from: 번역, to: 의미_검토 }
  - { from: 의미_검토, to: 번역, when: "judge.route == 오역" }
  - { from: 의미_검토, to: 문체_검토, when: "judge.route == 정확함" }
  - { from: 문체_검토, to: 게시, when: "judge.score >= 0.8" }
  - { from: 문체_검토, to: polish_wording_for_the_house_style_guide, when: "judge.score < 0.8" }
  - { from: polish_wording_for_the_house_style_guide, to: 의미_검토 }
  - { from: 게시, to: finalize }

finalize:
  artifact: 번역문.md
