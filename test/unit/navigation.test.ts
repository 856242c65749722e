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

function renamed(text, word, name) {
  const { analysis, offset } = cursorIn(text, word);
  const result = rename(analysis, offset, name);
  return result.refusal ?? applyEdits(text, result);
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

describe('artifacts and tools', () => {
  const TEXT = `id: p
version: 1
category: c
description: d
nodes:
  - id: a
    kind: llm
    system_append: Call db.read, and write out.md
    runner: {mode: plan, force_tool: db.read, exclude_tools: [git.push, web.search]}
    guardrails:
      tool_call_budget:
        db.read: 2
        web.fetch: 1
    artifacts: {primary: out.md, secondary: [a, log.txt]}
  - id: b
    kind: llm
    runner: {exclude_tools: ['db.read', a]}
    guardrails: {tool_call_budget: {"db.read": 0}}
    artifacts: {secondary: ["out.md"]}
edges: [{from: a, to: b}, {from: b, to: finalize}]
finalize: {artifact: out.md}
`;
  const CAPPED = `defaults: {max_web_search_calls: 0}\n${TEXT}`;
  const withBudget = (anchor, budget) => anchor + edit(TEXT, '{"db.read": 0}', budget);
  const outsidePrompt = (text, old, name) => text.replace(new RegExp(`(?<!Call |write )${old}`, 'g'), name);
  const found = (find, text, word) => {
    const { analysis, offset } = cursorIn(text, word);
    return find(analysis, offset).map((span) => slice(text, span));
  };

  test('references keep the kinds apart, and only an artifact has definitions', () => {
    expect(analyse(TEXT).errors).toEqual([]);
    expect(found(referencesAt, TEXT, 'db.‸read: 2')).toEqual(Array(4).fill('db.read'));
    expect(found(referencesAt, TEXT, 'artifact: o‸ut')).toHaveLength(3);
    expect(found(referencesAt, TEXT, '[‸a, log')).toHaveLength(1);
    expect(found(referencesAt, TEXT, ', ‸a]')).toHaveLength(1);
    expect(found(referencesAt, TEXT, 'db.read: ‸2')).toEqual([]);
    expect(found(referencesAt, TEXT, 'Call db‸.read')).toEqual([]);
    expect(found(definitionsAt, TEXT, 'artifact: o‸ut')).toEqual(['out.md', 'out.md']);
    expect(found(definitionsAt, TEXT, 'force_tool: d‸b')).toEqual([]);
  });
  test('a name that is also a node gets neither its hover nor its colour', () => {
    expect(hoverOn(TEXT, '[‸a, log')).toBeUndefined();
    expect(hoverOn(TEXT, 'db.‸read: 2')).toContain('The most calls of this tool');
    expect(semanticTokens(analyse(TEXT), { start: 0, end: TEXT.length })).toHaveLength(6);
  });
  test.each([
    [TEXT, 'artifact: o‸ut', 'out.md', '결과/최종 보고.md'],
    [TEXT, '"db‸.read"', 'db.read', '검색/a b'],
    [TEXT, '"db‸.read"', 'db.read', '__proto__'],
    [JSON.stringify(analyse(TEXT).pattern.data), '{"db‸.read"', 'db.read', 'a: b'],
    [CAPPED, 'force_tool: d‸b', 'db.read', 'db.get'],
    [TEXT, 'web.se‸arch', 'web.search', 'find'],
    [edit(TEXT, 'db.read: 2', 'db.read:'), 'force_tool: d‸b', 'db.read', 'db.get'],
    [withBudget('x-b: &b {db.read: 0}\n', '*b'), '&b {d‸b', 'db.read', 'db.get'],
    [withBudget('x-b: &b {db.read: 0}\n', '{<<: [*b, {c: 1}]}'), 'db.‸read: 2', 'db.read', 'db.get'],
    [withBudget('x-b: &b {db.read: 1}\n', '{<<: *b, db.read: 0}'), '&b {d‸b', 'db.read', 'db.get'],
    [edit(withBudget('', '{<<: *b, db.read: 0}'), 'budget:\n', 'budget: &b\n'), 'db.‸read: 0', 'db.read', 'db.get'],
    [edit(edit(TEXT, 'db.read: 2', '&t db.read: 2'), "'db.read'", '*t'), '&t d‸b', 'db.read', 'db.get'],
    [`x-f: &f out.md\n${edit(TEXT, 'artifact: out.md', 'artifact: *f')}`, '&f o‸ut', 'out.md', 'r.md'],
    [edit(TEXT, 'description: d', 'description: "d'), 'primary: o‸ut', 'out.md', 'r.md'],
  ])('renames every use and nothing else %#', (text, word, old, name) =>
    expect(renamed(text, word, name)).toBe(outsidePrompt(text, old, name)),
  );
  test.each(['<<', 'yes', '12', 'a, b', '*x', 'out\\new'])('%s is written so that it reads back', (name) => {
    const { pattern, errors } = analyse(renamed(TEXT, 'db.‸read: 2', name));
    expect(errors).toEqual([]);
    expect(pattern.nodes[0]).toMatchObject({ forceTool: name, toolBudgets: expect.arrayContaining([[name, 2]]) });
  });
  test('a node that lends its id to an artifact keeps it', () => {
    const text = edit(edit(TEXT, 'id: a', 'id: &n a'), '[a, log', '[*n, log');
    expect(renamed(text, '[*‸n', 'a.md')).toBe(edit(text, '*n', 'a.md'));
  });
  test.each([
    [TEXT, 'artifact: out.md', 'artifact: uot‸.md', 'out.md'],
    [edit(TEXT, 'artifact: out.md', 'artifact: log.txt'), 'a, log.txt', 'a, lgo‸.txt', 'log.txt'],
    [edit(CAPPED, ', a]', ', web.search]'), 'push, web.search', 'push, web.serach‸', 'web.search'],
  ])('mends a misspelling %#', (text, right, wrong, name) =>
    expect(renamed(edit(text, right, wrong.replace('‸', '')), wrong, name)).toBe(text),
  );
  test.each([
    [TEXT, 'log‸.txt', 'out.md', 'already writes that artifact'],
    [TEXT, 'artifact: o‸ut', 'log.txt', 'already writes that artifact'],
    [TEXT, 'db.‸read: 2', 'web.fetch', 'twice'],
    [TEXT, 'git‸.push', 'web.fetch', 'already uses that tool'],
    [edit(TEXT, ', a]', ', git.pull]'), 'git‸.pull', 'git.push', 'already uses that tool'],
    [edit(TEXT, ', a]', ', git.push2]'), 'git‸.push2', 'git.push', 'already uses that tool'],
    [edit(TEXT, 'db.read: 2', 'web.fecth: 2'), 'web.fe‸cth', 'web.fetch', 'twice'],
    [edit(TEXT, 'tool: db.read', 'tool: git.psuh'), 'git‸.psuh', 'git.push', 'would cause an error'],
    [CAPPED, 'web.se‸arch', 'find', 'max_web_search_calls applies only to'],
    [edit(CAPPED, ', web.search', ''), 'git‸.push', 'web.search', 'max_web_search_calls would then apply'],
    [edit(TEXT, '["out.md"]', '["out.md]'), 'primary: o‸ut', 'r.md', 'syntax error'],
    [edit(TEXT, '["out.md"]', '["r.md]'), 'log‸.txt', 'r.md', 'syntax error'],
  ])('refuses, and says why %#', (text, word, name, reason) => expect(renamed(text, word, name)).toContain(reason));
  test('a tool that is decomposed everywhere is not reported as written in two forms', () =>
    expect(analyse(TEXT.replaceAll('db.read', '검색'.normalize('NFD'))).findings).toEqual([]));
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
