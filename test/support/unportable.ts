// Forms on which YAML parsers differ. Unit tests hold our results, and the PyYAML tests check them against the real thing.
import { parse } from 'yaml';
import { BOUNDED, edit } from './engine';

const withText = (written) => edit(BOUNDED, 'A test', written);
const withPrompt = (written) => edit(BOUNDED, 'id: mend\n', `id: mend\n    system_append: ${written}\n`);
const withOwn = (lines) => `${lines}\n${BOUNDED}`;
const KOREAN = BOUNDED.replaceAll('mend', '수정').replaceAll('redo', '다시');
const decomposed = (text, part) => edit(text, part, part.normalize('NFD'));

/** The text, and what is marked. */
export const UNPORTABLE = {
  'a tab at the end of a line': [withText('A test\t'), '\t'],
  'a tab before a comment': [withText('A test\t# why'), '\t'],
  'a tab alone on a line': [withText('A test\n\t'), '\t'],
  'a tab after a colon': [edit(BOUNDED, 'id: t', 'id:\tt'), '\t'],
  'a tab in unquoted text': [withText('A\ttest'), '\t'],
  'a tab in the header of block text': [withText('|\t# why\n  text'), '\t'],
  'JSON indented with tabs': [JSON.stringify(parse(BOUNDED), undefined, '\t'), '\t'],
  'a question mark in braces': [withOwn('x-a: {b: Is it?}'), '?'],
  'a question mark that starts an item': [withOwn('x-a: [?b]'), '?'],
  'a colon that starts an item': [withOwn('x-a: [:b]'), ':'],
  'an anchor defined twice': [withOwn('x-a: &a 1\nx-b: *a\nx-c: &a {k: 2}\nx-d: *a'), '&a'],
  'an anchor with a dot': [withOwn('x-a: &a.b\n  k: 1\nx-b: {<<: *a.b }'), '&a.b'],
  'an anchor in Hangul': [withOwn('x-a: &기본 1\nx-b: *기본'), '&기본'],
  'U+0085 in quotes': [withText('"A\x85test"'), '\x85'],
  'U+2028 in unquoted text': [withText('A\u2028test'), '\u2028'],
  'U+2028 beside a space in single quotes': [withText("'A \u2028test'"), '\u2028'],
  'U+2029 in block text': [withText('| # why\n  A\u2029test'), '\u2029'],
  'U+2028 in a comment': [withText('A test # one\u2028two'), '\u2028'],
  'a BOM after a comment': [withOwn('# head').replace('\nid', '\n\uFEFFid'), '\uFEFF'],
  'a tab above the first key': [withOwn('---\t'), '\t'],
  'a control character in the first comment': [withOwn('# a\x1b'), '\x1b'],
  'a bare =': [withText('='), '='],
  'a bare << in a list': [withOwn('x-a: [<<]'), '<<'],
  'an id in two forms': [decomposed(KOREAN, 'to: 수정'), '수정'.normalize('NFD')],
  'a route in two forms': [decomposed(KOREAN, '== 다시'), '"judge.route == 다시"'.normalize('NFD')],
  'an escaped emoji': [withText('"\\ud83d\\udcdd"'), '\\ud83d\\udcdd'],
  '!!int 010': [edit(BOUNDED, ': 3', ': !!int 010'), '010'],
  '!!int 09': [edit(BOUNDED, ': 3', ': !!int "09"'), '"09"'],
  'the tag ! on a number': [withText('! 5'), '!'],
  'a tag before a comma': [withOwn('x-a: [!!str, a]'), ','],
  'no key before a colon': [withOwn('x-a: {: b}'), ':'],
  'no key on a line': [withOwn('x-a:\n  : b'), ':'],
  'a long key': [withOwn(`x-a: {${'k'.repeat(1100)}: b}`), 'k'.repeat(1100)],
  'a key split from its colon': [withOwn('x-a: {b\n  : 1}'), 'b'],
};

export const PORTABLE = {
  'a tab in quotes': withText('"A\ttest"'),
  'a tab in block text': withText('|\n  A\ttest\t\n  \t'),
  'a tab in a comment': withText('A test # one\ttwo\t'),
  'a question mark outside braces': withText('Is it?'),
  'U+2028 between letters in quotes': withText('"A\u2028test"'),
  'an empty line after an escaped line break': withText('"A\\\n\n  test"'),
  'a BOM in text': withText('A\uFEFFtest'),
  'an escaped backslash before ud83d': withText('"\\\\ud83d\\\\udcdd"'),
  '= in text and as a key': withOwn('x-a: {=: a = b, c: "=", d: !!str <<}'),
  'tags that both read alike': withOwn('x-a: [!!int "7", !!int 07, !!int 1_000, !!float 1, !!bool yes, !!str 5]'),
};

/** Not YAML 1.2, but PyYAML reads them. */
export const OUTDENTED = {
  'a quote that closes at its key': withPrompt('"\n      Be brief.\n    "'),
  'a quote that goes on at its key': withPrompt("'Be\n    brief: it''s\n\n    # all'"),
  'a quote that goes on left of its key': withPrompt('"Be\n   brief"  # why'),
  'a quote that closes at a top-level key': withText('"\n  A test\n"'),
  'a list that goes on at its key': edit(BOUNDED, '[ok, redo]', '[\n      ok, # one\n      redo\n      ]'),
  'braces within braces that close at their key': withOwn(
    'x-a:\n  b: {c: {\n    d: "e\n  f"\n  }}\n  g: |\n    "h\n  i: [\n  1]',
  ),
  'with CRLF': withPrompt('"Be\n    brief"').replaceAll('\n', '\r\n'),
};

/** They go on where a new key or item would start. */
export const SPLIT = {
  'a quote': withText('"A\ntest: of it\nall"'),
  'braces before further items': withOwn('x-a:\n- {b: 1,\nc: 2}\n- d\n- e'),
  'a quote in a node': withPrompt('"Be\nbrief"'),
  'a list': withOwn('x-a: [\nb,\n{c: 1}\n]'),
  'a quote with a dash under the dashes of its list': withPrompt('"Be\n  - brief"'),
};
