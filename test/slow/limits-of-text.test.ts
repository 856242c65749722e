import { describe, expect, test } from 'vitest';
import { chainOfLoops, lineOfNodes, manyBroken, manyScenarios, sharedPrompt } from '../../bench/patterns.mjs';
import { quickFixes } from '../../server/src/ide/actions';
import { lenses } from '../../server/src/ide/code-lens';
import { parseDocument } from '../../server/src/syntax/document';
import { folderWith } from '../support/cli';
import { analyse, BOUNDED, edit, marks, sketch } from '../support/engine';

const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('');
const LONG = 'w'.repeat(210_000);

describe('text counts through aliases', () => {
  test.each([
    ['a prompt', `a: &a ${LONG}\nb: [${'*a,'.repeat(200)}]`],
    ['a key', `a: &a {? ${LONG} : 1}\nb: [${'*a,'.repeat(200)}]`],
    ['a merge key', `a: &a {k: ${LONG}}\nb:\n${'- <<: *a\n'.repeat(200)}`],
    ['the digits of a number', `a: &a ${'7'.repeat(210_000)}\nb: [${'*a,'.repeat(200)}]`],
    ['characters that are written as escapes', `a: &a "${'\\x01'.repeat(30_000)}"\nb: [${'*a,'.repeat(200)}]`],
  ])('%s', (_, text) => expect(parseDocument(text).passedLimit).toBe('text'));

  test('but not where a merged key is replaced', () =>
    expect(parseDocument(`a: &a {k: ${LONG}}\nb:\n${'- {<<: *a, k: 1}\n'.repeat(200)}`).passedLimit).toBeUndefined());

  test('and when an edit lengthens the anchored text', () => {
    const before = parseDocument(sharedPrompt('short', 3000));
    expect(parseDocument(sharedPrompt('w'.repeat(11_000), 3000), before).passedLimit).toBe('text');
  });
});

/** 300 loops that all skip one node, whose id has this length. */
const skippedId = (length) =>
  `${sketch(`${many(300, (i) => `j${i}>j${i}:redo j${i}>j${i + 1}:ok `)}j300>finalize`)}`
    .replace('id: j300', `id: &id ${'w'.repeat(length)}`)
    .replace(/(to|from): j300/g, '$1: *id ');

describe('just under a limit, every command works', () => {
  test.each([
    ['a prompt of quotes and Hangul', () => sharedPrompt('\\"한'.repeat(105_000), 151)],
    ['a prompt of control characters', () => sharedPrompt('\\x85'.repeat(35_000), 151)],
    ['the longest id', () => skippedId(35_000)],
    [
      'a long state key and many judges',
      () => `state_schema:\n  ? ${LONG.repeat(10)}\n  : {type: list, merge: append_list}\n${chainOfLoops(1000)}`,
    ],
  ])('%s', (_, text) => {
    const { run } = folderWith({ 'a.yaml': text() });
    for (const command of [
      ...['ir', 'langgraph-js', 'langgraph-ts', 'langgraph-py'].map((target) => `compile --target ${target}`),
      ...['text', 'json', 'markdown'].map((format) => `explain --format ${format}`),
      'graph --format mermaid',
      'simulate --worst',
      'diff a.yaml',
    ])
      expect([command, run(`${command} a.yaml`, { stdio: 'ignore' }).status]).toEqual([command, 0]);
  });
});

test('an id that is too long to repeat is marked', () =>
  expect(analyse(skippedId(36_000)).errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('This id is too long'),
  ]));

test.each([
  ['id', 'mend', 'This run is too long to show'],
  ['route', 'redo', 'its answers have more than'],
])('a worst run that repeats a long %s is refused, and still has its figures', (_, name, refusal) => {
  const { run } = folderWith({ 'a.yaml': edit(BOUNDED, ': 3', ': 4999').replaceAll(name, LONG) });
  expect(run('simulate --worst a.yaml')).toMatchObject({ status: 2, stderr: expect.stringContaining(refusal) });
  expect(JSON.parse(run('explain --format json a.yaml').stdout).steps).toBe(9999);
});

describe('scenarios', () => {
  test('the last of 10,000 is checked, and the first 1,000 can be played', () => {
    const analysis = analyse(`${manyScenarios(10_000)}  - {name: last, answers: [ok]}\n`);
    expect(analysis.findings.filter(({ code }) => code === 'SCENARIO_FAILED')).toHaveLength(1);
    expect(lenses(analysis).filter(({ answers }) => answers)).toHaveLength(1000);
  });

  test('a run of a hundred million steps is checked to its end', () => {
    const ring = edit(
      lineOfNodes(1000),
      'to: finalize}',
      'to: j}\n  - {from: j, to: n0, when: judge.route == redo}\n  - {from: j, to: finalize, when: judge.route == ok}',
    );
    const text = `defaults: {max_iterations: 1000000}\n${edit(ring, 'edges:', '  - {id: j, kind: judge, judge: {route_values: [ok, redo]}}\nedges:')}x-scenarios:\n  - {name: s, answers: [${'redo, '.repeat(100_000)}ok], outcome: forced}\n`;
    expect(marks(text)).toContain('SCENARIO_FAILED forced');
  });
});

test('among 10,000 findings, a selection gets all fixes of its first', () => {
  const analysis = analyse(manyBroken(10_000));
  const fixes = quickFixes(analysis, analysis.errors, { start: 0, end: analysis.document.text.length });
  expect(fixes.map(({ title }) => title)).toEqual(expect.arrayContaining(["Change to 'n1'", "Create the node 'n1x'"]));
});
