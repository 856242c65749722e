import { diagnose } from '../../server/src/trace/diagnosis';
import { readRecording } from '../../server/src/trace/read';

/** The debug stream of a run that makes these `[node, update]` steps. The keys in `appends` add to their lists. */
export function recordingOf(steps, { state: first = {}, appends = ['messages'], ends = false } = {}) {
  const state = { ...first };
  const events = steps.flatMap(([name, result], i) => {
    const task = { step: i + 1, type: 'task', payload: { id: `t${i}`, name, input: { ...state }, triggers: [] } };
    for (const [key, value] of Object.entries(result))
      state[key] = appends.includes(key) ? [...(state[key] ?? []), ...value] : value;
    return [task, { step: i + 1, type: 'task_result', payload: { id: `t${i}`, name, result } }];
  });
  return [...events, ...(ends ? [{ type: 'end', error: null }] : [])]
    .map((event) => `${JSON.stringify(event)}\n`)
    .join('');
}

export async function diagnosisOf(text) {
  async function* chunks() {
    yield new TextEncoder().encode(text);
  }
  return diagnose(await readRecording(chunks()));
}
