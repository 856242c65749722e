// What diff calls weaker, what it calls a rename, and which paused threads it warns of.
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { edit, example, sketch } from '../support/engine';

const PAUSE = 'interrupt_before: true';
const REVIEW = 'draft>sign sign>publish:approve sign>draft:reject publish>finalize';
const LOOP = 'a>j j>a:redo j>finalize:ok';
const LINE = 'a>b b>finalize';
const ESCALATE = example('escalate');

const of = (edges: string, extra = {}, top = ''): string =>
  sketch(edges, { extra, top: `checkpointer: memory\n${top}` });
const signed = (edges = REVIEW, more = '', extra = {}): string => of(edges, { sign: PAUSE + more, ...extra });
const budget = (calls: number): string => `guardrails: {tool_call_budget: {shell.exec: ${calls}}}`;
const excluding = (tools: string): string => `runner: {exclude_tools: [${tools}]}`;
const onA = (keys?: string): string => of(LINE, { a: keys });
const stopping = (rules: string): string => of(LOOP, { j: `x-stop: {${rules}}` });
const capped = (text: string, calls: number): string =>
  edit(text, 'max_iterations: 3', `max_iterations: 3, max_total_tool_calls: ${calls}`);
const scored = (least: number): string =>
  signed(`a>j j>publish:>=${least} j>sign:<${least} sign>publish publish>finalize`);
const triaged = (unsure: string): string =>
  signed(`a>j j>publish:safe j>sign:risky j>${unsure}:unsure sign>publish publish>finalize`);
const CRITIC = 'draft>critic critic>sign:right critic>draft:wrong sign>publish publish>finalize';
const BOTH_PAUSE = { a: PAUSE, b: PAUSE };
const SEARCH = 'a>j j>search:more search>b b>finalize';
const PLANS = { search: 'runner: {mode: plan}' };
const ABANDON = `${REVIEW} sign>tidy:abandon tidy>finalize`;

function diff(old: string, changed: string, format = 'json') {
  const { run } = folderWith({ 'old.yaml': old, 'new.yaml': changed });
  const { status, stdout, stderr } = run(`diff old.yaml new.yaml --fail-on-weaker --format ${format}`);
  expect(stdout, stderr).not.toBe('');
  return { status, stdout, ...(format === 'json' && JSON.parse(stdout)) };
}

function weaker(old: string, changed: string): string[] {
  const { status, changes } = diff(old, changed);
  const found = changes.filter((change) => change.weaker);
  expect([status, changes.slice(0, found.length)]).toEqual([Number(found.length > 0), found]);
  return found.map(({ safeguards, change, name }) => `${safeguards} ${change} ${name}`);
}

test.each([
  ['plan', onA('runner: {mode: plan}'), onA(), 'approval changed a'],
  ['approvals_resolved', edit(onA(), 'to: b}', 'to: b, when: approvals_resolved}'), onA(), 'approval removed a → b'],
  ['a pause', signed(), of(REVIEW), 'pause changed sign'],
  ['a pause with its node', signed(), of('draft>publish publish>finalize'), 'pause removed sign'],
  ['a pause in a rename', signed(), of(REVIEW.replaceAll('sign', 'auto')), 'pause removed sign'],
  ['a pause put after its work', of(LINE, { b: PAUSE }), of(LINE, { b: 'interrupt_after: true' }), 'pause changed b'],
  ['a shortcut', signed(CRITIC), signed(`${CRITIC} critic>publish:great`), 'pause bypassed sign'],
  [
    'a shortcut beside a new pause',
    signed(CRITIC),
    signed(`${CRITIC} critic>publish:great`, '', { draft: PAUSE }),
    'pause bypassed sign',
  ],
  [
    'a shortcut to the second of two people',
    signed(`${CRITIC.replace('sign:right', 'legal:right')} legal>sign`, '', { legal: PAUSE }),
    signed(`${CRITIC.replace('sign:right', 'legal:right')} legal>sign critic>sign:great`, '', { legal: PAUSE }),
    'pause bypassed legal',
  ],
  ['a new forced exit', signed('draft>sign sign>publish publish>finalize'), signed(CRITIC), 'pause bypassed sign'],
  [
    'work before its pause',
    signed('a>sign sign>publish publish>finalize'),
    signed('a>publish publish>sign sign>finalize'),
    'pause bypassed sign',
  ],
  ['a no that publishes', signed(), signed(edit(REVIEW, 'draft:reject', 'publish:reject')), 'pause bypassed sign'],
  ['no way to say no', signed(), signed(edit(REVIEW, ' sign>draft:reject', '')), 'decision changed sign'],
  [
    'rework that nobody sees',
    signed(edit(REVIEW, 'sign>draft:reject', 'sign>mend:reject mend>sign')),
    signed(edit(REVIEW, 'sign>draft:reject', 'sign>mend:reject mend>publish')),
    'pause bypassed sign',
  ],
  ['an answer that no longer asks', triaged('sign'), triaged('publish'), 'pause bypassed sign'],
  ['a score that no longer asks', scored(0.9), scored(0.5), 'pause bypassed sign'],
  ['then: approve', signed(), signed(REVIEW, ', x-stop: {then: approve}'), 'decision changed sign'],
  [
    'then: approve for abandon',
    signed(ABANDON, ', x-stop: {then: abandon}'),
    signed(ABANDON, ', x-stop: {then: approve}'),
    'decision changed sign',
  ],
  ['a then past the person', ESCALATE, edit(ESCALATE, 'then: stuck', 'then: green'), 'decision changed verify'],
  ['no then', ESCALATE, edit(ESCALATE, 'then: stuck', ''), 'stop_rule changed verify'],
  ['an excluded tool', onA(excluding('x, y')), onA(excluding('x, z')), 'excluded_tool changed a'],
  ['a higher budget', onA(budget(2)), onA(budget(500)), 'limit changed a'],
  ['no budget', onA(budget(2)), onA(), 'limit changed a'],
  ['a budget in a rename', onA(budget(2)), of('c>b b>finalize', { c: budget(9) }), 'limit removed a'],
  ['no cap', capped(onA(), 5), onA(), 'limit changed defaults.max_total_tool_calls'],
  ['more rounds', sketch(LOOP), sketch(LOOP, { limit: 4 }), 'limit changed defaults.max_iterations'],
  ['more attempts', onA(), onA('runner: {max_loops: 2}'), 'limit changed a'],
  ['no runs', stopping('runs: 2'), of(LOOP), 'stop_rule changed j'],
  ['no repeats', stopping('repeats: 2'), of(LOOP), 'stop_rule changed j'],
  ['more seconds', stopping('seconds: 9'), stopping('seconds: 90'), 'stop_rule changed j'],
])('weaker: %s', (_title, old, changed, expected) => {
  expect(weaker(old, changed)).toEqual([expected]);
});

test.each([
  ['a new pattern', '', signed()],
  ['a new pause', of(REVIEW), signed()],
  ['a new approval', onA(), onA('runner: {mode: plan}')],
  ['a renamed pause', signed(), signed().replaceAll('sign', 'editor')],
  ['a renamed pause with a new prompt', signed(), signed(REVIEW, ', system_append: Hi').replaceAll('sign', 'editor')],
  ['a renamed route', signed(), signed().replaceAll('approve', 'fine')],
  ['a pause moved along its edge', onA('interrupt_after: true'), of(LINE, { b: PAUSE })],
  ['two pauses that change places', of(LINE, BOTH_PAUSE), of('b>a a>finalize', BOTH_PAUSE)],
  ['a way round a node that plans', of(SEARCH, PLANS), of(`${SEARCH} j>b:enough`, PLANS)],
  ['a step before the pause', signed(), signed(edit(REVIEW, 'draft>sign', 'draft>lint lint>sign'))],
  ['a no that ends the run', signed(), signed(edit(REVIEW, 'draft:reject', 'finalize:reject'))],
  ['a new way to say no', signed(), signed(ABANDON)],
  ['more answers that ask', triaged('publish'), triaged('sign')],
  ['more scores that ask', scored(0.5), scored(0.9)],
  ['then: abandon', signed(ABANDON), signed(ABANDON, ', x-stop: {then: abandon}')],
  ['no more then: approve', signed(REVIEW, ', x-stop: {then: approve}'), signed()],
  ['a lower budget', onA(budget(5)), onA(budget(2))],
  ['an exclusion for a budget', onA(budget(2)), onA(excluding('shell.exec'))],
  ['a cap for a budget', onA(budget(2)), capped(onA(), 2)],
  ['more exclusions, in another order', onA(excluding('x, y')), onA(excluding('z, y, x'))],
  ['a budget that goes with its node', onA(budget(2)), of('b>finalize')],
  ['runs that said nothing', stopping('runs: 3'), of(LOOP)],
  ['limits that go with their loop', stopping('runs: 2'), sketch('a>finalize', { limit: null })],
])('not weaker: %s', (_title, old, changed) => {
  expect(weaker(old, changed)).toEqual([]);
});

test.each(['escalate', 'nested-judges'])('renaming all of %s is only renames', (name) => {
  const text = example(name);
  const ids = [...text.matchAll(/- (?:\{ ?)?id: (\w+)/g)].map(([, id]) => id);
  const uses = /(?:- (?:\{ ?)?id|from|to|join): \w+|(?:branches|visits): \[.*\]/g;
  const changed = text.replace(uses, (use) => use.replace(/\w+(?!\w*:)/g, (id) => (ids.includes(id) ? `${id}_2` : id)));
  const { status, changes } = diff(text, changed);
  expect([status, changes.map(({ change, before }) => `${change} ${before}`).sort()]).toEqual([
    0,
    ids.map((id) => `renamed ${id}`).sort(),
  ]);
});

test('a branch or a group can be renamed, but which of two like branches is which is not guessed', () => {
  const text = example('parallel-research');
  const renames = (changed: string): string[] =>
    diff(text, changed).changes.map(({ change, name }) => `${change} ${name}`);
  expect(renames(text.replace(/\b(?:news|gather)\b/g, '$&_2'))).toEqual(['renamed news_2', 'renamed gather_2']);
  expect(renames(text.replace(/\b(?:news|forums)\b/g, '$&_2')).join()).not.toContain('renamed');
});

test('a node that only takes the place of another is no rename', () => {
  const { changes } = diff(onA('system_append: Search'), of('c>b b>finalize', { c: 'system_append: Delete' }));
  expect(changes.slice(0, 2)).toEqual([
    { kind: 'node', change: 'removed', name: 'a' },
    { kind: 'node', change: 'added', name: 'c' },
  ]);
});

test('it says which paused threads would not resume', () => {
  const state = (key: string): string => `state_schema: {${key}: {type: string, merge: last_write}}\n`;
  const old = of(CRITIC, { sign: PAUSE, draft: budget(2) }, state('text'));
  const changed = of(CRITIC, { sign: PAUSE, draft: budget(500) }, state('body')).replace(
    /sign|critic|publish/g,
    '$&_2',
  );
  expect(diff(old, changed).would_not_resume).toEqual([
    { kind: 'node', name: 'sign', renamed_to: 'sign_2' },
    { kind: 'judge', name: 'critic', renamed_to: 'critic_2' },
    { kind: 'state', name: 'text' },
  ]);
  expect(diff(old, changed, 'text').stdout).toMatch(
    /^Weaker safeguards:\n.*2 → 500.*\n\nOther changes:\n.*A thread that waits at sign \(now sign_2\)\n/s,
  );
  expect(diff(sketch(LOOP), sketch(LOOP.replaceAll('j', 'k'))).would_not_resume).toEqual([]);
});
