import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loopContract } from '../../server/src/output/contract';
import { analyse, edit, finding, fixed, marks, offers, sketch } from '../support/engine';

const gate = (name) => readFileSync(`test/fixtures/gates/${name}.yaml`, 'utf8');
const withStop = (text, rules) =>
  edit(text, 'interrupt_before: true\n', `interrupt_before: true\n    x-stop: ${rules}\n`);
const codes = (text) => marks(text).map((mark) => mark.split(' ')[0]);
const PAUSE = 'interrupt_before: true';
const RESULT = 'artifacts: {primary: out.md}';
const SEND = 'runner: {mode: plan, force_tool: email.send}';
const afterLoop = (edges, extra) => sketch(`s>a a>j j>a:redo ${edges}`, { extra, top: 'checkpointer: memory\n' });

test('no fix answers for a person', () => {
  const text = gate('publish');
  expect(offers(text, finding(text, 'FORCED_EXIT_SKIPS_RESULT'))).toEqual([]);
  const misspelt = withStop(text, '{then: aprove}');
  expect(offers(misspelt, finding(misspelt, 'INVALID_STOP')).map(({ after }) => after)).toEqual([text]);
});

test.each([
  ['a forced tool', 'j>w:ok w>finalize', { w: `${RESULT}, ${SEND}` }, 0],
  ['a tool further on', 'j>w:ok w>m m>finalize', { w: RESULT, m: 'guardrails: {tool_call_budget: {git.push: 1}}' }, 0],
  ['a pause only after the tool', 'j>w:ok w>finalize', { w: `${RESULT}, ${SEND}, interrupt_after: true` }, 0],
  ['a pause before the tool', 'j>w:ok w>finalize', { w: `${RESULT}, ${SEND}, ${PAUSE}` }, 1],
  ['a pause on the way', 'j>w:ok w>m m>finalize', { w: `${RESULT}, interrupt_after: true`, m: SEND }, 1],
])('then is offered only where no lasting effect follows unseen: %s', (_, edges, extra, count) => {
  const text = afterLoop(edges, extra);
  expect(offers(text, finding(text, 'FORCED_EXIT_SKIPS_RESULT'))).toHaveLength(count);
});

test("a then that is a person's only way out is a warning, whose fix removes it", () => {
  const text = withStop(gate('publish'), '{then: approve}');
  expect(marks(text)).toEqual(['STOP_OVERRULES_PERSON approve']);
  expect(fixed(text, 'STOP_OVERRULES_PERSON')).toBe(gate('publish'));
  expect(codes(afterLoop('j>finalize:ok j>finalize:drop', { j: `${PAUSE}, x-stop: {then: drop}` }))).toEqual([]);
  const approving = afterLoop('j>finalize:ok j>finalize:drop', { j: `${PAUSE}, x-stop: {then: ok}` });
  expect(codes(approving)).toEqual(['STOP_OVERRULES_PERSON']);
});

test('a pause that a forced run skips is a warning, and the contract does not call it enforced', () => {
  const text = gate('skips-person');
  expect(codes(text)).toEqual(['FORCED_EXIT_SKIPS_PERSON']);
  expect(loopContract(analyse(text).worstCase)).toContain(
    'The run pauses before `sign_off`. *Not certain: a forced run can end without it.*',
  );
});

test('with a then that leads to the pause, only euleragent can skip it', () => {
  const text = fixed(afterLoop('j>p:ok p>finalize', { p: PAUSE }), 'FORCED_EXIT_SKIPS_PERSON');
  expect(marks(text)).toEqual([]);
  expect(loopContract(analyse(text).worstCase)).toMatch(
    /before `p`\. \*Enforced by the generated code\. On euleragent/,
  );
});

test.each([
  ['before the loop', 'j>finalize:ok', { s: PAUSE }],
  ['in each round', 'j>finalize:ok', { a: PAUSE }],
  ['at the judge', 'j>finalize:ok', { j: PAUSE }],
  ['on one of two ways out', 'j>finalize:ok j>p:unsure p>finalize', { p: PAUSE }],
])('a pause %s is no fault', (_, edges, extra) => expect(marks(afterLoop(edges, extra))).toEqual([]));
