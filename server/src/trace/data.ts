// A diagnosis as `trace --format json` prints it.
import type { Trace } from '../api/results';
import { unchangedKeys } from './cycles';
import type { Diagnosis } from './diagnosis';
import { tokensOf } from './recording';
import { judged } from './replay';
import { assessmentSection } from './report';

export function traceData(diagnosis: Diagnosis): Trace {
  const { recording, assessment, stop, cycles, clues, onPattern } = diagnosis;
  const { heading, lines } = assessmentSection(diagnosis);
  return {
    assessment,
    outcome: stop.how,
    stopped_at: stop.node,
    summary: [heading, ...lines].join(' '),
    steps: recording.walks[0].steps.length,
    tokens: tokensOf(recording) ?? null,
    cycles: cycles.map((cycle) => ({
      nodes: cycle.nodes,
      rounds: cycle.rounds.length,
      subgraph: cycle.walk.subgraph,
      unchanged: unchangedKeys(cycle),
    })),
    clues,
    notes: recording.notes,
    ...(onPattern && {
      steps_used: onPattern.steps.length,
      worst_case_steps: onPattern.worstCase.steps,
      verdicts: judged(onPattern.steps).map((step) => ({
        judge: step.vertex.id,
        count: step.count,
        answer: step.answer,
        reason: step.verdict?.reason ?? null,
        forced: step.forced || undefined,
        stopped: step.verdict?.stopped,
      })),
      answers: onPattern.answers,
    }),
  };
}
