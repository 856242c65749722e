import { expect, test } from 'vitest';
import { mayBecomePattern } from '../../client/src/first-lines';
import { BOUNDED } from '../support/engine';

test('a pattern may become one at every key that is typed of it', () => {
  const text = `%YAML 1.2\n---\n# Notes: a loop\n\n${BOUNDED}x-owner: me\n`;
  const refused = [...text].map((_, i) => text.slice(0, i + 1)).filter((start) => !mayBecomePattern(start.split('\n')));
  expect(refused).toEqual([]);
});

test.each([
  ['', true],
  ['"id": a\nnodes:\n- id: b', true],
  ['version: 3\nserv', false],
  ['version: 3\nservices:', false],
  ['node: a', false],
  ['- id: a', false],
  ['  name: a', false],
  ['{"name": "a"}', false],
])('%j: %s', (text, expected) => expect(mayBecomePattern(text.split('\n'))).toBe(expected));
