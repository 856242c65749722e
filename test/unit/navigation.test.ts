import { describe, expect, test } from 'vitest';
import { lenses } from '../../server/src/ide/code-lens';
import { hover } from '../../server/src/ide/hover';
import { inlayHints } from '../../server/src/ide/inlay-hints';
import { outline } from '../../server/src/ide/outline';
import { rename } from '../../server/src/ide/rename';
import { semanticTokens } from '../../server/src/ide/semantic-tokens';
import { definitionsAt, referencesAt } from '../../server/src/ide/symbols';
import { PATTERN_SCHEMA } from '../../server/src/model/schema';
import { applyEdits } from '../../server/src/syntax/edits';
import { analyse, atCursor, BOUNDED, edit, example, sketch, slice, UNBOUNDED } from '../support/engine';

const cursorIn = (text, word) => atCursor(edit(text, word.replace('‸', ''), word));
const SAME_NAMES = sketch('a>j j>mend:mend j>k:ok mend>j k>finalize:ok');
const RESEARCH = example('parallel-research');

function hoverOn(text, word) {
  const { analysis, offset } = cursorIn(text, word);
  return hover(analysis, offset, 'file:///docs/')?.markdown;
}

describe('hover', () => {
  function* keyPaths(schema, path = []) {
    if (schema.items) yield* keyPaths(schema.items, [...path, 0]);
    if (schema.additionalProperties) yield* keyPaths(schema.additionalProperties, [...path, 'name']);
    for (const [key, inner] of Object.entries(schema.properties ?? {})) {
      yield [[...path, key].join('.'), [...path, key], inner.description];
      yield* keyPaths(inner, [...path, key]);
    }
  }
  test.each([...keyPaths(PATTERN_SCHEMA)])('%s is described', (_, path, description) => {
    const text = JSON.stringify(path.reduceRight((inner, step) => (step === 0 ? [inner] : { [step]: inner }), null));
    expect(description).toMatch(/\.$/);
    expect(hover(analyse(text), text.lastIndexOf('":')).markdown).toContain(
      /^max_(?:iterations|loops)$/.test(path.at(-1)) ? '**bounds a loop**' : description,
    );
  });

  test.each([
    [
      'max_‸iterations',
      'Here, `review` runs at most **3 times**. A run takes at most 7 steps. One more round adds 2 steps and 3 model calls.',
    ],
    ['max_‸loops', 'Here, `improve` makes up to 2 attempts a run and runs at most twice: **4 attempts** in all.'],
  ])('%s gives the difference, then what it means in this file, and links to the rest', (word, here) => {
    expect(hoverOn(example('review-loop'), word).split(/\n+/)).toEqual([
      '`max_iterations` **bounds a loop**: it limits the runs of each judge.  ',
      '`max_loops` **bounds no loop**: it limits attempts within one run of a node.',
      `${here} [Compare the limits](<file:///docs/limits.md>)`,
    ]);
  });
  test('max_loops in an unbounded loop says that it is no bound', () =>
    expect(hoverOn(example('unbounded'), 'max_‸loops')).toContain('`max_loops` **bounds no loop**'));
  test('a key under an anchor is described by where it is used', () => {
    expect(hoverOn(`x-n: &n {kind: llm}\n${edit(BOUNDED, 'kind: llm', '<<: *n')}`, '{ki‸nd')).toContain(
      'one outgoing edge',
    );
  });
  test('a reference shows the node: kind, edges and loop', () => {
    expect(hoverOn(BOUNDED, 'to: ch‸eck')).toBe(
      '**`check`**: judge, answers `ok` or `redo`\n\n- In: `write` and `mend`\n- Out: `finalize` (`ok`) and `mend` (`redo`)\n- Judge of the loop `check → mend → check`\n- It runs at most 3 times.',
    );
    expect(hoverOn(UNBOUNDED, 'id: me‸nd')).toContain('**unbounded**');
  });
  test("an author's name stays text", () => {
    const text = BOUNDED.replaceAll('mend', '"`![x](http://e/x)<b>\\n#"');
    expect(hoverOn(text, 'id: "`‸')).toContain('**`` `![x](http://e/x)<b>\\n# ``**');
  });
});

describe('references', () => {
  const linesOf = (text, word) => {
    const { analysis, offset } = cursorIn(text, word);
    return referencesAt(analysis, offset).map(
      ({ start, end, defines }) => `${text.slice(start - 4, start)}[${text.slice(start, end)}]${defines ? '!' : ''}`,
    );
  };
  test('a node and a route with one name are different things', () => {
    expect(linesOf(SAME_NAMES, 'to: me‸nd')).toEqual(['id: [mend]!', 'to: [mend]', 'om: [mend]']);
    expect(linesOf(SAME_NAMES, '== me‸nd')).toEqual(['s: [[mend]!', ' == [mend]']);
  });
  test("so are two judges' routes", () => expect(linesOf(SAME_NAMES, '[o‸k]')).toHaveLength(2));
  test('state keys', () => expect(linesOf(RESEARCH, 'reads_state: [fi‸ndings')).toHaveLength(5));
  test('branches', () =>
    expect(linesOf(RESEARCH, '[ne‸ws')).toEqual(['s: [[news]', 'id: [news]!', 'to: [news]', 'to: [news]']));
  test('finalize is defined by its key', () =>
    expect(linesOf(BOUNDED, 'to: fin‸alize').at(-1)).toBe('eck\n[finalize]!'));
});

describe('rename', () => {
  function renamed(text, word, name) {
    const { analysis, offset } = cursorIn(text, word);
    const result = rename(analysis, offset, name);
    return result.refusal ?? applyEdits(text, result);
  }
  test('a node', () =>
    expect(renamed(SAME_NAMES, 'id: me‸nd', '수정')).toBe(SAME_NAMES.replace(/(id|to|from): mend/g, '$1: 수정')));
  test('a state key', () =>
    expect(renamed(RESEARCH, 'find‸ings:', 'notes')).toBe(RESEARCH.replaceAll('findings', 'notes')));
  test('quotes a name that needs it', () => {
    expect(renamed(BOUNDED, 'id: me‸nd', 'off')).toBe(BOUNDED.replaceAll('mend', '"off"'));
    expect(renamed(BOUNDED, 're‸do]', 'a, b')).toBe(edit(edit(BOUNDED, 'redo]', '"a, b"]'), 'redo"', `'a, b'"`));
  });
  test.each([
    ['x-r: &r [ok, redo]\n', '[ok, redo]', '*r', 're‸do]', 'redo'],
    ['x-e: &e {from: check}\n', 'from: check', '<<: *e', 'id: ch‸eck', 'check'],
    ['x-n: &n mend\n', 'id: mend', 'id: *n', '&n me‸nd', 'mend'],
  ])('edits an anchor whose uses all change: %s', (anchor, written, alias, word, old) => {
    const text = anchor + BOUNDED.replaceAll(written, alias);
    expect(renamed(text, word, 'other')).toBe(text.replaceAll(old, 'other'));
  });
  test('leaves aliases as aliases', () => {
    const text = edit(edit(BOUNDED, 'id: mend', 'id: &m mend'), 'to: mend', 'to: *m');
    expect(renamed(text, 'from: me‸nd', 'fix')).toBe(text.replaceAll('mend', 'fix'));
  });
  test.each([
    [BOUNDED, 'id: me‸nd', 'write', 'another node already has that id'],
    [BOUNDED, 'id: me‸nd', 'finalize', 'built-in'],
    [BOUNDED, 'id: me‸nd', '__end__', 'LangGraph'],
    [BOUNDED, 'id: me‸nd', 'a:b', "refuses ':'"],
    [BOUNDED, 'id: me‸nd', ' ', 'empty'],
    [BOUNDED, 'to: fin‸alize', 'end', 'built-in'],
    [BOUNDED, 're‸do]', 'ok', 'already has that route'],
    [BOUNDED, 'kind: l‸lm', 'x', 'Only node ids'],
    [RESEARCH, 'id: ne‸ws', 'gather', 'parallel group'],
    [RESEARCH, 'find‸ings:', '__x__', 'reserved'],
    [edit(BOUNDED, 'to: mend', 'to: "mend'), 'id: me‸nd', 'fix', 'syntax error'],
  ])('refuses, and says why %#', (text, word, name, reason) =>
    expect(renamed(text, word, name)).toMatch(new RegExp(`^(?!id: ).*${reason}`)),
  );
});

test('the outline names nodes and edges', () => {
  const names = outline(analyse(BOUNDED)).map(({ name, children }) => [name, children.map((child) => child.name)]);
  expect(names).toContainEqual(['nodes', ['write', 'check', 'mend']]);
  expect(names).toContainEqual(['edges', ['write → check', 'check → finalize', 'check → mend', 'mend → check']]);
});

test('tokens tell judges, nodes and routes apart, and skip names that refer to nothing', () => {
  const text = sketch('a>j j>a:a j>finalize:ok').replace('to: a', 'to: b');
  const tokens = semanticTokens(analyse(text), { start: 0, end: text.length }).map(
    (token) => `${slice(text, token)}:${token.type}`,
  );
  expect(tokens.join(' ')).toBe(
    'a:function j:class a:enumMember ok:enumMember a:function j:class j:class a:enumMember j:class finalize:keyword ok:enumMember',
  );
});

test('the lens and the hints show the worst case, and only of a pattern without errors', () => {
  const whole = { start: 0, end: 9999 };
  const repair = analyse(example('code-repair'));
  expect(lenses(repair)[0].title).toBe('worst case 12 steps · recursion_limit 13');
  expect(inlayHints(repair, whole).map(({ label }) => label)).toEqual([
    '≤ 4 runs',
    '≤ 3 runs · 6 attempts',
    '≤ 3 runs',
  ]);
  expect(lenses(analyse(UNBOUNDED)).map(({ title }) => title)).toEqual(['Show Graph']);
  expect(inlayHints(analyse(UNBOUNDED), whole)).toEqual([]);
});

test('the definition of an alias is the last anchor of that name before it', () => {
  const { text, analysis, offset } = atCursor(`x-a: &n 1\nx-b: &n\n  k: 2\nx-c: *‸n\nx-d: &n 3\n${BOUNDED}`);
  expect(definitionsAt(analysis, offset)).toEqual([{ start: text.indexOf('&n\n'), end: text.indexOf('&n\n') + 2 }]);
});

test('a rename drops the spaces around a name', () => {
  const { text, analysis, offset } = cursorIn(BOUNDED, 'id: me‸nd');
  expect(applyEdits(text, rename(analysis, offset, ' repair '))).toBe(BOUNDED.replaceAll('mend', 'repair'));
});
