import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyse, edit, finding, fixed, marks, offers, slice } from '../support/engine';

const FOLDER = 'test/fixtures/cases';
const expected = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.yaml')))('%s', (name) => {
  const text = readFileSync(`${FOLDER}/${name}`, 'utf8');
  const { findings, steps, may_also: tolerated = [] } = expected[name];
  const analysis = analyse(text);
  const found = analysis.findings
    .filter(({ severity, code }) => severity !== 'info' && !tolerated.includes(code))
    .map(({ code, span }) => ({ code, at: slice(text, span).replace(/^"|"$/g, '') }));
  expect(found).toMatchObject(findings);
  if (steps) expect(analysis.worstCase.steps).toBe(steps);
});

describe('what a case promises of its fix or message', () => {
  const textOf = (name) => readFileSync(`${FOLDER}/${name}.yaml`, 'utf8');

  test.each([
    ['crlf', 'UNBOUNDED_CYCLE', '\r\nnodes:', '\r\ndefaults:\r\n  max_iterations: 3\r\nnodes:'],
    ['misspelt-limit', 'UNBOUNDED_CYCLE', 'max_iteration:', 'max_iterations:'],
    ['misspelt-limit', 'UNKNOWN_KEY', 'max_iteration:', 'max_iterations:'],
  ])('%s: the fix of %s', (name, code, from, to) => {
    const text = textOf(name);
    expect(offers(text, finding(text, code))[0].preferred).toBe(true);
    expect(fixed(text, code)).toBe(edit(text, from, to));
  });

  test('empty-defaults: the fix adds one line, and keeps every comment', () => {
    const text = textOf('empty-defaults');
    const after = fixed(text, 'UNBOUNDED_CYCLE');
    expect([edit(after, '  max_iterations: 3\n', ''), marks(after)]).toEqual([text, []]);
  });

  test('unusual-indent: the added edge follows the indentation', () => {
    const text = textOf('unusual-indent');
    const [, dash, indent] = /^edges:\n( *- +)from.*\n( +)/m.exec(text);
    expect(fixed(text, 'JUDGE_ROUTE_COVERAGE_ERROR', 'finalize')).toMatch(
      new RegExp(`^${dash}from: \\w+\\n${indent}to: finalize\\n${indent}when: "judge.route == drop"\\n`, 'm'),
    );
  });

  test('max-loops-is-no-bound: the message says why', () =>
    expect(finding(textOf('max-loops-is-no-bound'), 'UNBOUNDED_CYCLE').message).toMatch(
      /max_loops on .* does not bound the loop: it counts attempts inside one run/,
    ));
});
