// Each refactoring has the cases before it in NAME.before.yaml, one after each `--- # title` line, with `‸` for the
// cursor. NAME.after.yaml has what the author gets, with `‸` at the name to replace. `npx vitest -u` renews it.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { templates } from '../../server/src/ide/templates';
import { REFACTORINGS } from '../../server/src/refactorings/all-refactorings';
import { BOUNDED, edit, finding, fixed, HEAD, marks, offers, sketch, UNBOUNDED } from '../support/engine';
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
