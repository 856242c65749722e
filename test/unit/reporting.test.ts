import { describe, expect, test, vi } from 'vitest';
import { Analysis } from '../../server/src/analysis/analysis';
import { capped, reported } from '../../server/src/analysis/report';
import { DEFAULT_SETTINGS } from '../../server/src/analysis/settings';
import { Progress, painterFor } from '../../server/src/cli/terminal';
import { PatternFile } from '../../server/src/library/pattern-file';
import { forPatterns } from '../../server/src/lsp/request-handler';
import { RULES } from '../../server/src/rules/all-rules';
import { parseDocument } from '../../server/src/syntax/document';
import { allFixed, analyse, BOUNDED, edit, slice, UNBOUNDED } from '../support/engine';

describe('ignore comments', () => {
  const NOISY = edit(
    edit(BOUNDED, 'id: write', 'id: write\n    one: 1\n    two: 2'),
    'id: mend',
    'id: mend\n    three: 3',
  );
  const IGNORE = '# pattern-yaml: ignore UNKNOWN_KEY';
  test.each([
    ['on its own line', 'one: 1', `one: 1  ${IGNORE}`, 'two three'],
    ['above a key', '    two', `    ${IGNORE}\n\n    # why\n    two`, 'one three'],
    ['above an item', '  - id: write', `  ${IGNORE}\n  - id: write`, 'three'],
    ['above a section', 'nodes:', `${IGNORE}\nnodes:`, ''],
    [
      'with several codes and a reason',
      'one: 1',
      'one: 1 # pattern-yaml: ignore UNKNOWN_NODE, UNKNOWN_KEY (for the runtime)',
      'two three',
    ],
    ['with another code', 'one: 1', 'one: 1 # pattern-yaml: ignore UNKNOWN_NODE', 'one two three'],
    ['for the file', 'id: t', '# pattern-yaml: ignore-file UNKNOWN_KEY\nid: t', ''],
    ['for the file and all codes', 'id: t', 'id: t # pattern-yaml: ignore-file', ''],
    [
      'for the file, with a code in lower case',
      'id: t',
      'id: t # pattern-yaml: ignore-file unknown_node',
      'one two three',
    ],
    [
      'for the file, with a code in brackets',
      'id: t',
      'id: t # pattern-yaml: ignore-file [UNKNOWN_NODE]',
      'one two three',
    ],
    ['for the file, with a quoted code', 'id: t', 'id: t # pattern-yaml: ignore-file "UNKNOWN_NODE"', 'one two three'],
    ['only mentioned', 'id: t', 'id: t # never write # pattern-yaml: ignore-file', 'one two three'],
    ['inside a block scalar', 'A test', '|\n  # pattern-yaml: ignore-file', 'one two three'],
    ['inside quotes', 'one: 1', `one: "1 ${IGNORE}"`, 'one two three'],
  ])('%s', (_, from, to, left) => {
    const text = edit(NOISY, from, to);
    expect(
      reported(analyse(text), {})
        .map(({ span }) => slice(text, span))
        .join(' '),
    ).toBe(left);
  });

  test('keep fix-all away, and do not make a pattern sound', () => {
    const text = `# pattern-yaml: ignore-file\n${UNBOUNDED}`;
    expect(allFixed(text)).toBe(text);
    expect(analyse(text).worstCase).toBeUndefined();
  });
});

test('thousands of findings are cut to the most severe, and a note says so', () => {
  const keys = Array.from({ length: 3000 }, (_, i) => `k${i}: 1\n`).join('');
  const shown = capped(reported(analyse(keys + UNBOUNDED), {}));
  expect(shown).toHaveLength(1001);
  expect(shown.slice(-2)).toMatchObject([
    { code: 'UNBOUNDED_CYCLE' },
    { severity: 'info', message: expect.stringContaining('2001 more findings') },
  ]);
});

describe('an exception costs only its own answer', () => {
  const explode = () => {
    throw new Error('boom');
  };
  test.each([false, true])('in a rule; but nothing is then called valid (needsWorstCase: %s)', (needsWorstCase) => {
    const rules = [{ ...RULES[0], code: 'BROKEN', needsWorstCase, check: explode }, ...RULES];
    const analysis = new Analysis(parseDocument(`odd: 1\n${BOUNDED}`), { rules });
    expect(analysis.findings.map(({ code }) => code)).toEqual(['UNKNOWN_KEY']);
    expect(analysis.worstCase).toBeUndefined();
    expect(() => PatternFile.ofAnalysis('a.yaml', analysis, DEFAULT_SETTINGS)).toThrow(
      'internal error in the rule BROKEN: boom',
    );
  });
  test('in a request, and it is logged', async () => {
    const workspace = { file: () => ({ pattern: {} }), session: { logFailure: vi.fn() } };
    await expect(forPatterns(workspace, explode)({ textDocument: { uri: 'untitled:a' } })).rejects.toThrow(
      'could not answer: boom',
    );
    expect(workspace.session.logFailure).toHaveBeenCalledOnce();
  });
});

test('colour is for a terminal, and never with NO_COLOR', () => {
  const painted = (isTTY, env) => painterFor({ isTTY }, env)('error', 'x') !== 'x';
  expect([
    painted(true, {}),
    painted(false, {}),
    painted(true, { NO_COLOR: '1' }),
    painted(false, { FORCE_COLOR: '1' }),
  ]).toEqual([true, false, false, false]);
});

test.each([
  [true, ['\r\x1b[KChecked 2 of 9 files', '\r\x1b[KChecked 3 of 9 files', '\r\x1b[K']],
  [false, ['Checked 3 of 9 files\n']],
])('progress shows only on a long run (terminal: %s)', (isTTY, expected) => {
  const written = [];
  let now = 0;
  const progress = new Progress(9, { isTTY, write: (text) => written.push(text) }, () => now);
  for (const [done, time] of [0, 500, 1500, 11_000].entries()) {
    now = time;
    progress.update(done);
  }
  progress.clear();
  expect(written).toEqual(expected);
});

test('an error of the version before rules out the worst case only while it is there', () => {
  const checked = (text) => {
    const analysis = new Analysis(parseDocument(text));
    expect(analysis.errors).toHaveLength(1);
    return analysis;
  };
  const broken = BOUNDED.replace('to: mend', 'to: mnd');
  const after = (text) => checked(broken).next(parseDocument(text)).worstCase?.steps;
  expect([after(`${broken}# more\n`), after(BOUNDED), after(BOUNDED.replace(': 3', ': x'))]).toEqual([
    undefined,
    7,
    undefined,
  ]);
});
