// Patterns whose generated code must pass a strict type check.
import { analyse, BOUNDED, example, sketch } from '../support/engine';

export const TYPED = sketch('write>check check>grade:ok check>write:redo grade>finalize:>=0.8 grade>write:<0.8', {
  top: 'state_schema:\n  notes: {type: list, merge: append_list}\n  title: {type: string, merge: last_write}\n',
});

const ODD_IDS = ['state', 'graph', 'a b', 'a_b', '검토', '0', 'a"b'];

export const VARIED = [
  ...['code-repair', 'nested-judges', 'parallel-research', 'escalate'].map(example),
  sketch('task>artifacts artifacts>finalize', { limit: null }),
  JSON.stringify({
    ...analyse(BOUNDED).pattern.data,
    state_schema: Object.fromEntries(
      ['route', 'reason', 'class', 'checkpoint_id', 'a-b'].map((key) => [key, { type: 'dict', merge: 'first_write' }]),
    ),
    nodes: ODD_IDS.map((id) => ({ id, kind: 'judge', judge: { route_values: ['on'] } })),
    edges: ODD_IDS.map((from, i) => ({ from, to: ODD_IDS[i + 1] ?? 'finalize', when: 'judge.route == on' })),
  }),
];

export const VARIED_BY_NAME = Object.fromEntries(VARIED.map((text, i) => [`varied${i}`, text]));

/** Where a checker's output finds fault, as `file:line`. */
export const faultsIn = (output) => [
  ...new Set([...output.matchAll(/^([\w.]+)[(:](\d+)\S* error/gm)].map(([, file, line]) => `${file}:${line}`)),
];

/** The lines of a program that end in the comment `wrong`. */
export const markedWrong = (file, text) =>
  text.split('\n').flatMap((line, i) => (/ wrong$/.test(line) ? [`${file}:${i + 1}`] : []));
