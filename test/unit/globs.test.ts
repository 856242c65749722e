import { expect, test } from 'vitest';
import { isMatched } from '../../server/src/host/globs';

test.each([
  [['flows/**/*.yaml'], 'flows/a.yaml', true],
  [['flows/**/*.yaml'], 'x/flows/a.yaml', false],
  [['./flows/*.{yaml,yml}'], 'flows/a.yml', true],
  [['./a.yaml'], 'sub/a.yaml', false],
  [['/a.yaml'], 'a.yaml', true],
  [['a.yaml'], '.hidden/a.yaml', true],
  [['A.yaml'], 'a.yaml', false],
  [['a[0-9]?.yaml'], 'a1b.yaml', true],
  [['#old/'], 'x/#old/a.yaml', true],
  [['흐름'.normalize('NFD')], '흐름/a.yaml', true],
  [['old', '!old/keep.yaml'], 'old/keep.yaml', false],
  [['old', '!old/keep', 'old/keep/x*'], 'old/keep/x.yaml', true],
  [['', '/', '!'], 'a.yaml', false],
  [['*'], '..odd/a.yaml', true],
])('%j takes %s: %s', (globs, path, expected) => expect(isMatched(globs, path, false)).toBe(expected));

test.each([
  ['flows', 'flows/deep/a.yml', true],
  ['flows', 'flows/a.json', false],
  ['flows/*.json', 'flows/a.json', true],
  ['flows/**', 'flows/deep/a.json', true],
])('under include, %s takes %s: %s', (glob, path, expected) => expect(isMatched([glob], path, true)).toBe(expected));
