import { expect, test } from 'vitest';
import { parseDocument } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/edits';
import { measure } from '../../server/src/syntax/limits';
import { Skimmer } from '../../server/src/syntax/skim';
import { expectCoverage, forAll } from '../support/random';
import { randomEdit } from '../support/styles';

const PIECES = [
  'word ',
  'a-much-longer-word',
  ' ',
  '\n      ',
  '\n\n      ',
  '\\n',
  '\\u0041',
  "''",
  ' # note',
  '한',
  '7',
];
const STYLES = ['_', '"_"', "'_'", '|\n      _', '>-  # note\n      _'];
const PLACES = [
  'a: &a _\nb: *a\n',
  'a:\n  - &a _\n  - k: _\n    j: *a\n',
  'a: &a {k: _}\nb: {<<: *a}\n',
  'a: [_, _]\n',
  '_: 1\n',
];

test('skimming never finds more text than parsing, so no file is refused wrongly', async () => {
  let found = 0;
  await forAll(1500, (random, show) => {
    const prose = () => `w${Array.from({ length: random.below(30) }, () => random.pick(PIECES)).join('')}`;
    const plain = random.pick(PLACES).replaceAll('_', () => random.pick(STYLES).replace('_', prose));
    const text = random.chance(0.5) ? plain : applyEdits(plain, [randomEdit(random, plain)]).replace(/\r(?!\n)/g, '\n');
    show(JSON.stringify(text));
    const { value, faults } = parseDocument(text);
    if (faults.length > 0) return;
    const skimmed = measure(new Skimmer().skim(text), 1).text;
    expect(skimmed).toBeLessThanOrEqual(measure(value, 1).text);
    found += skimmed;
  });
  expectCoverage(found, 20_000);
});
