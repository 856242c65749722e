import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Analysis } from '../../server/src/analysis/analysis';
import { parseDocument } from '../../server/src/syntax/document';
import { set } from '../../server/src/syntax/patch/change';
import { allFixed, BOUNDED, edit, fixed, marks, UNBOUNDED, withAllFixed } from '../support/engine';

const read = (text) => parse(text, { merge: true, maxAliasCount: -1 });

test.each(
  ['|', '|-', '|+', '>', '>-', '|2'].flatMap((header) =>
    ['\n      ', '\n\n    \n     \n', '\n  \t', '  \n  '].map((end) => [header, end]),
  ),
)('the limit is added below block text %s that ends in %j, which stays as it was', (header, end) => {
  const text = edit(UNBOUNDED, 'A test', `${header}\n  A test${end}`);
  for (const after of [allFixed(text), fixed(text, 'UNBOUNDED_CYCLE')])
    expect(read(after)).toEqual({ ...read(text), defaults: { max_iterations: 3 } });
});

test('a fix that would change other data is left out, and the others are made', () => {
  const fixes = [
    { restyle: () => [{ start: 4, end: 5, text: 'changed' }] },
    { restyle: () => [{ start: 6, end: 6, text: '# note\n' }] },
    // Decomposed text reads back as composed.
    { changes: [set(['category'], 'e\u0301')] },
    { changes: [set(['version'], 2)] },
  ];
  const rule = {
    code: 'MISPLACED_SETTING',
    severity: 'warning',
    mayFixAutomatically: true,
    check: ({ document: { text } }) =>
      fixes
        .filter((_, i) => !text.includes(['never', '# note', 'never', 'version: 2'][i]))
        .map((fix, i) => ({
          at: { span: { start: i, end: i } },
          message: '',
          fixes: () => [{ ...fix, title: '', standing: 'automatic' }],
        })),
  };
  const { after: analysis, applied } = withAllFixed(new Analysis(parseDocument(BOUNDED), { rules: [rule] }));
  expect([analysis.document.text, applied]).toEqual([edit(BOUNDED, 'version: 1', '# note\nversion: 2'), 2]);
});

test('a shared scalar is not quoted for a place that needs its boolean', () => {
  const text = edit(
    edit(BOUNDED, 'category: test', 'category: &a no'),
    'id: mend\n',
    'id: mend\n    interrupt_before: *a\n',
  );
  const after = allFixed(text);
  expect(marks(after)).toEqual([]);
  expect(read(after)).toMatchObject({ category: 'no', nodes: [{}, {}, { interrupt_before: false }] });
});
