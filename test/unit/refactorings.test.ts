// Each refactoring has the cases before it in NAME.before.yaml, one after each `--- # title` line, with `‸` for the
// cursor. NAME.after.yaml has what the author gets, with `‸` at the name to replace. `npx vitest -u` renews it.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { templates } from '../../server/src/ide/templates';
import { REFACTORINGS } from '../../server/src/refactorings/all-refactorings';
import { analyse, BOUNDED, edit, finding, fixed, HEAD, marks, offers, sketch, UNBOUNDED } from '../support/engine';
import { refactoringsAt } from '../support/refactor';

const FOLDER = 'test/fixtures/refactorings';

test.each(REFACTORINGS)('$name', async ({ name }) => {
  const cases = readFileSync(`${FOLDER}/${name}.before.yaml`, 'utf8')
    .split(/^--- # /m)
    .slice(1);
  const results = cases.map((part) => {
    const [title, body] = part.split(/\n(.*)/s);
    const head = body.startsWith('{') ? '' : HEAD;
    expect(marks(head + body.replace('‸', '')), title).toEqual([]);
    const [offer] = refactoringsAt(head + body, name);
    const result = offer?.after
      ? `# ${offer.title}\n${offer.after.slice(head.length)}`
      : `# ${offer ? `Refused: ${offer.reason}` : 'Not offered'}\n`;
    return `--- # ${title}\n${result}`;
  });
  await expect(results.join('')).toMatchFileSnapshot(`../fixtures/refactorings/${name}.after.yaml`);
});

test('no fixture is left over', () =>
  expect([...new Set(readdirSync(FOLDER).map((file) => file.split('.')[0]))].sort()).toEqual(
    REFACTORINGS.map(({ name }) => name).sort(),
  ));

test.each([
  ['‸  - id: write', ['addReviewLoop', 'askPerson', 'removeNode']],
  ['route_values: [ok‸', ['addRoute', 'askPerson', 'handOver', 'removeNode']],
  ['to: mend‸', ['insertStep', 'removeRoute']],
  ['  -‸ from: write', ['insertStep']],
  ['nod‸es:', []],
  ['edges:‸', []],
  ['artifact‸', []],
])('at %s there is %j', (place, names) =>
  expect(refactoringsAt(edit(BOUNDED, place.replace('‸', ''), place)).map(({ name }) => name)).toEqual(names),
);

test('a pattern with errors has none', () =>
  expect(refactoringsAt(edit(UNBOUNDED, 'id: write', 'id: ‸write'))).toEqual([]));

test.each(templates())('$id is as it was after a step is inserted and removed', ({ text }) => {
  const spaced = text.replace(/\n(?= {2}- (?:id|from))(?<!:\n)/g, '\n\n').replaceAll('\n', '\r\n');
  for (const original of [text, spaced]) {
    const [{ after }] = refactoringsAt(edit(original, 'to: finalize', 'to: ‸finalize'), 'insertStep');
    expect(refactoringsAt(after, 'removeNode')[0].after).toBe(original);
  }
});

test('a node that was deleted by hand gets Join its edges, beside Create the node', () => {
  const scenarios = 'x-scenarios:\n  - {name: once, answers: [], visits: [a, b, c, finalize]}\n';
  const text = edit(sketch('a>b b>c c>finalize', { limit: null }), '  - {id: b, kind: llm}\n', '') + scenarios;
  expect(offers(text, finding(text, 'UNKNOWN_NODE')).map(({ id }) => id)).toEqual(
    expect.arrayContaining(['add-node', 'join-edges']),
  );
  expect(fixed(text, 'UNKNOWN_NODE', 'Join its edges')).toBe(
    sketch('a>c c>finalize', { limit: null }) + scenarios.replace('b, ', ''),
  );
});

test('the hand-over for a skipped person covers every judge that could skip them, and their scenarios', () => {
  const text = sketch('a>j j>k:ok j>a:redo k>sign:ok k>b:redo b>k sign>finalize', {
    extra: { sign: 'interrupt_before: true' },
    top: 'checkpointer: memory\nx-scenarios:\n  - {name: never, answers: [redo, redo, redo], outcome: forced}\n',
  });
  const after = fixed(text, 'FORCED_EXIT_SKIPS_PERSON', 'Hand over');
  expect([marks(after), after.match(/then: stuck|outcome: \w+/g)]).toEqual([
    [],
    ['outcome: finished', 'then: stuck', 'then: stuck'],
  ]);
});

const PAUSE = 'interrupt_before: true';
const SIGNED = 'write>check check>sign:ok check>fix:redo fix>check sign>finalize';
const paused = (edges, extra = {}) =>
  sketch(edges, { extra: { sign: PAUSE, ...extra }, top: 'checkpointer: memory\n' });
const waiting = (text, edge) => edit(text, `${edge}}`, `${edge}, when: approvals_resolved}`);

function made(text, place, name) {
  const [{ title, after }] = refactoringsAt(edit(text, place, `‸${place}`), name);
  return { title: title.replace(/ \([^(]*\)$/, ''), after: after.replace('‸', '') };
}

test('a title names the person whom a run can now skip, and a hand-over skips nobody', () => {
  const { title, after } = made(paused(SIGNED), 'id: check', 'handOver');
  expect(title).toBe('Hand over to a person at the limit');
  expect(made(after, 'id: fix', 'addReviewLoop').title).toBe("Add a review loop; lets a run skip the person at 'sign'");
  expect(made(paused(SIGNED), 'id: check', 'addRoute').title).toBe(
    "Add a route to finalize; lets a run skip the person at 'sign'",
  );
});

test.each([
  [
    waiting(paused('sign>b b>finalize'), 'to: b'),
    'id: sign',
    'removeNode',
    "Remove the node 'sign'; weakens a pause and an approval at 'sign'",
  ],
  [waiting(sketch('a>b b>c c>finalize'), 'to: c'), 'id: b', 'removeNode', "Remove the node 'b'"],
  [
    paused('a>sign sign>pay:go sign>finalize:stop pay>finalize'),
    'from: sign, to: finalize',
    'removeRoute',
    "Remove the route 'stop'; weakens a person's decision at 'sign'",
  ],
  [
    sketch('a>b b>finalize', { extra: { b: 'artifacts: {primary: b.md}' } }).replace(
      /^finalize:.*/ms,
      'finalize: {artifact: b.md}\n',
    ),
    'id: b',
    'removeNode',
    "Remove the node 'b'; leaves no node that writes 'b.md'",
  ],
])('a removal says what is lost: %#', (text, place, name, title) => expect(made(text, place, name).title).toBe(title));

test('Join its edges keeps approvals_resolved, or says that it cannot', () => {
  const deleted = (edges) => edit(waiting(sketch(edges), 'to: b'), '  - {id: gone, kind: llm}\n', '');
  expect(fixed(deleted('a>gone gone>b b>finalize'), 'UNKNOWN_NODE', 'Join its edges')).toBe(
    waiting(sketch('a>b b>finalize'), 'to: b'),
  );
  const judged = deleted('j>gone:ok j>finalize:stop gone>b b>finalize');
  expect(offers(judged, finding(judged, 'UNKNOWN_NODE')).map(({ title }) => title)).toContain(
    'Join its edges, and lose its approvals_resolved',
  );
});

test("the reviser has the writer's safeguards, price and outputs", () => {
  const shared = `guardrails: {tool_call_budget: {web.search: 2}}, artifacts: {primary: a.md, secondary: [b.md]}, writes_state: [draft], ${PAUSE}, interrupt_after: true, x-cost: 2`;
  const text = sketch('a>finalize', {
    extra: { a: `runner: {mode: plan, max_loops: 2, exclude_tools: [shell.exec]}, ${shared}` },
    top: 'checkpointer: memory\nstate_schema: {draft: {type: string, merge: last_write}}\n',
  });
  const { after } = made(waiting(text, 'to: finalize'), 'id: a', 'addReviewLoop');
  expect(after).toContain(`{id: improve, kind: llm, runner: {mode: plan, exclude_tools: [shell.exec]}, ${shared}}`);
  expect(after).toContain('{from: improve, to: review, when: approvals_resolved}');
});

test("a hand-over takes the route to a person that is there, unless it may be the judge's yes", () => {
  const edges = 'a>j j>finalize:ok j>a:redo j>sign:stuck sign>finalize';
  expect(made(paused(edges), 'id: j', 'handOver')).toEqual({
    title: "Hand over to 'sign' at the limit",
    after: paused(edges, { j: 'x-stop: {then: stuck}' }),
  });
  const unnamed = paused('a>j j>sign:good j>a:redo j>finalize:bad sign>finalize');
  expect(made(unnamed, 'id: j', 'handOver').after).toContain('then: stuck');
});

test.each([
  [{}, undefined],
  [{ write: 'x-cost: 2' }, 0],
])('with the prices %j, the new person costs %s', (prices, cost) =>
  expect(analyse(made(paused(SIGNED, prices), 'id: check', 'handOver').after).pattern.nodes.at(-1).cost).toBe(cost),
);

test.each([
  ['  # pattern-yaml: ignore UNUSED_KEY\n  - id: b\n    kind: llm\n    # inside\n', ''],
  ['  # pattern-yaml: ignore UNUSED_KEY\n  # Heading\n  - id: b\n    kind: llm\n', '  # Heading\n'],
  ['\n  # pattern-yaml: ignore UNUSED_KEY\n  - id: b\n    kind: llm\n\n', '\n'],
  ['  # pattern-yaml: ignore-file UNUSED_KEY\n  - {id: b, kind: llm}\n', '  # pattern-yaml: ignore-file UNUSED_KEY\n'],
  ['  - {id: b, kind: llm}\n    # pattern-yaml: ignore UNUSED_KEY\n', '    # pattern-yaml: ignore UNUSED_KEY\n'],
])('the removal of %j leaves %j', (entry, left) => {
  const text = edit(sketch('a>b b>c c>finalize'), '  - {id: b, kind: llm}\n', entry);
  expect(made(text, 'id: b', 'removeNode').after).toBe(
    edit(sketch('a>c c>finalize'), '  - {id: c', `${left}  - {id: c`),
  );
});

test('an item of a flow list takes its comments along', () => {
  const withNodes = (edges, b) =>
    sketch(edges).replace(
      /nodes:.*(?=edges:)/s,
      `nodes: [\n  {id: a, kind: llm}, # first\n${b}  {id: c, kind: llm}\n ]\n`,
    );
  const text = withNodes('a>b b>c c>finalize', '  # pattern-yaml: ignore UNUSED_KEY\n  {id: b, kind: llm}, # second\n');
  expect(made(text, 'id: b', 'removeNode').after).toBe(withNodes('a>c c>finalize', ''));
});

test('new routes have the dashes of the other routes, not those of the nodes', () => {
  const nodes =
    'nodes:\n-   id: a\n    kind: llm\n-   id: j\n    kind: judge\n    judge:\n        route_values:\n        - ok\n';
  const text = sketch('a>j j>finalize:ok').replace(/nodes:.*(?=edges:)/s, nodes);
  expect(made(text, 'id: a', 'addReviewLoop').after).toMatch(/\n +- approve\n +- rework\n- {3}id: improve/);
});
