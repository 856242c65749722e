import { describe, expect, test } from 'vitest';
import { allFixed, analyse, BOUNDED, edit, finding, fixed, marks } from '../support/engine';
import { OUTDENTED, PORTABLE, SPLIT, UNPORTABLE } from '../support/unportable';

const dataOf = (text) => analyse(text).pattern.data;

test.each(Object.entries(UNPORTABLE))(
  '%s is one warning, which fix-all mends without changing the data',
  (_, [text, marked]) => {
    expect(marks(text)).toEqual([`UNPORTABLE_YAML ${marked}`]);
    const after = allFixed(text);
    expect(after).toBe(fixed(text, 'UNPORTABLE_YAML'));
    expect(marks(after)).toEqual([]);
    expect(dataOf(after)).toEqual(dataOf(text));
    expect(after.split('#')).toHaveLength(text.split('#').length);
  },
);

test.each(Object.entries({ ...PORTABLE, ...OUTDENTED }))('%s raises no alarm', (_, text) =>
  expect(marks(text)).toEqual([]),
);

test('nor does a file that is decomposed throughout', () =>
  expect(marks(BOUNDED.replaceAll('mend', '수정').normalize('NFD'))).toEqual([]));

test.each(Object.entries(SPLIT))(
  '%s that goes on at the start of a line is one error, whose fix indents it',
  (_, text) => {
    expect(analyse(text).findings).toMatchObject([
      { code: 'YAML_SYNTAX', message: expect.stringContaining('Indent the line') },
    ]);
    expect(marks(fixed(text, 'YAML_SYNTAX'))).toEqual([]);
  },
);

describe('tags', () => {
  const withLimit = (written) => edit(BOUNDED, ': 3', `: ${written}`);
  test('!!int 010 is read as the runtime reads it', () =>
    expect(dataOf(withLimit('!!int 010')).defaults).toEqual({ max_iterations: 8 }));
  test.each([
    ['!!int "$N"', "The text '$N' is not a whole number"],
    ['!!float many', "The text 'many' is not a number"],
    ['!!bool maybe', "The text 'maybe' is not true or false"],
    ['!env N', 'tag is not supported'],
  ])('%s', (written, message) => expect(finding(withLimit(written), 'YAML_SYNTAX').message).toContain(message));
});
