// Compares what we read with what `yaml.safe_load` reads, which is how we assume the runtime loads a pattern.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { TOOLS } from '../../scripts/tools.mjs';
import { parseDocument } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/edits';
import { folderWith } from '../support/cli';
import { allFixed, analyse, fixed, HEAD, LOOP, TAIL, withAllFixed } from '../support/engine';
import { randomPattern } from '../support/generate';
import { forAll } from '../support/random';
import { randomEdit, randomStyle } from '../support/styles';
import { OUTDENTED, PORTABLE, SPLIT, UNPORTABLE } from '../support/unportable';

const LOAD = `
import json, sys, yaml
def load(text):
    try:
        # With ensure_ascii, the halves of a surrogate pair would be joined again on the way back.
        return json.dumps(yaml.safe_load(text.encode()), ensure_ascii=False).encode(errors="replace").decode()
    except Exception:
        return None
json.dump([load(text) for text in json.load(sys.stdin)], sys.stdout)
`;

/** Undefined for a text that PyYAML refuses. */
function safeLoad(texts) {
  const { stdout } = folderWith().exec(TOOLS['python with langgraph'], ['-c', LOAD], { input: JSON.stringify(texts) });
  return JSON.parse(stdout).map((data) => (data === null ? undefined : JSON.parse(data)));
}

const dataOf = (text) => JSON.parse(JSON.stringify(analyse(text).pattern.data));

test('each form that we warn of is one that PyYAML refuses or misreads, until it is fixed', () => {
  const names = Object.keys(UNPORTABLE);
  const texts = Object.values(UNPORTABLE).map(([text]) => text);
  const [before, after] = [safeLoad(texts), safeLoad(texts.map(allFixed))];
  // We read `!!int 010` as PyYAML does; it is YAML 1.2 that differs.
  expect(names.filter((_, i) => isDeepStrictEqual(before[i], dataOf(texts[i])))).toEqual(['!!int 010']);
  expect(after).toEqual(texts.map(dataOf));
});

test('each form that we accept in silence is one that PyYAML reads alike', () => {
  const texts = Object.values({ ...PORTABLE, ...OUTDENTED });
  expect(safeLoad(texts)).toEqual(texts.map(dataOf));
});

test('indenting a value that goes on at the start of a line keeps what PyYAML reads', () => {
  const texts = Object.values(SPLIT);
  expect(texts.map((text) => dataOf(fixed(text, 'YAML_SYNTAX')))).toEqual(safeLoad(texts));
});

test('block text ends as it does in PyYAML, and a fix that adds a line below it keeps that', () => {
  const LINES = ['  a', '   b', '', ' ', '   ', '  \t'];
  const bodies = LINES.flatMap((one) =>
    LINES.flatMap((two) => [[one, two], ...LINES.map((three) => [one, two, three])]),
  );
  const texts = ['|', '|-', '|+', '>', '>+', '|2']
    .flatMap((header) => bodies.map((body) => [`description: ${header}`, ...body].join('\n')))
    .flatMap((text) => [text, `${text}\n`, `${text}\nid: a\n`, text.replaceAll('\n', '\r\n')])
    .filter((text) => [parseDocument(text)].every(({ faults, unportable }) => faults.length + unportable.length === 0));
  expect(texts.length).toBeGreaterThan(3000);
  expect(texts.map((text) => parseDocument(text).value)).toEqual(safeLoad(texts));

  const last = `${LOOP}${TAIL}${HEAD.replace('A test\n', '|\n  A test')}`;
  const [before, after] = safeLoad([last, allFixed(last)]);
  expect(after).toEqual({ ...before, defaults: { max_iterations: 3 } });
});

const ODDITIES = [...'\t\t\t?\x85\u2028\u2029\uFEFF:', ' \t', '\t# c', ' ?', '\n', '\n  ', '\n     '];
const VALUES = [
  '=',
  '<<',
  '!!int 07',
  '!!int 09',
  '!!float 1',
  '! 5',
  '&a0 x',
  '&a.b x',
  '&이름 x',
  '"\\ud83d\\udcdd"',
  '[a?]',
  '[:a]',
];

/** One of the things that happen to a file on its way through editors and scripts. */
function mutated(random, text) {
  const at = random.below(text.length);
  const within = (pattern) => random.pick([...text.matchAll(pattern)]) ?? { 0: '', index: at };
  const replacing = ({ 0: found, index }, by) => ({ start: index, end: index + found.length, text: by });
  const edit = random.pick([
    () => randomEdit(random, text),
    () => ({ start: at, end: at, text: random.pick(ODDITIES) }),
    () => replacing(within(/(?<=description: .*)\w|(?<=note)|(?<=Tw)o|$/gm), random.pick(ODDITIES)),
    () => replacing(within(/ +/g), random.pick(['\t', ' \t', '\n', '\n  ', '\n    '])),
    () => replacing(within(/^ +/gm), ' '.repeat(random.below(5))),
    () => replacing(within(/^(?=version|category|nodes)/gm), `x-${at}: ${random.pick(VALUES)}\n`),
    () => replacing(within(/(?<=out)\.md/g), random.pick(ODDITIES)),
  ])();
  return applyEdits(text, [edit]);
}

test('in any style, a file without errors loads in PyYAML as we read it, or has a warning whose fix makes it so', async () => {
  const cases = [];
  await forAll(4000, (random) => {
    let text = randomStyle(random, randomPattern(random, { mostSteps: 3 }));
    for (let left = random.below(3); left > 0; left--) text = mutated(random, text);
    const { ruleFindings, document } = analyse(text);
    const codes = ruleFindings.map(({ code }) => code);
    // Keys that are not text cannot be compared through JSON, and an ambiguous scalar has a warning of its own.
    if (
      ruleFindings.some(({ severity }) => severity === 'error') ||
      codes.includes('AMBIGUOUS_SCALAR') ||
      codes.includes('UNKNOWN_KEY') ||
      !text.isWellFormed()
    )
      return;
    cases.push({ text, data: JSON.parse(JSON.stringify(document.value)), isWarned: codes.includes('UNPORTABLE_YAML') });
  });
  const loaded = safeLoad(cases.map(({ text }) => text));
  const agrees = (i) => isDeepStrictEqual(loaded[i], cases[i].data);
  const textsOf = (some) => some.slice(0, 5).map(({ text }) => JSON.stringify(text));
  expect(textsOf(cases.filter(({ isWarned }, i) => !isWarned && !agrees(i))), 'missed').toEqual([]);
  // At the end of a line or an anchor's name, a separator that only PyYAML takes for a line break can do no harm by luck.
  const isLucky = (text) => /[\u2028\u2029][\r\n]|&\w+[\u2028\u2029]/.test(text);
  expect(
    textsOf(cases.filter(({ isWarned, text }, i) => isWarned && agrees(i) && !isLucky(text))),
    'false alarms',
  ).toEqual([]);

  const warned = cases.filter(({ isWarned }) => isWarned);
  // Moving a misplaced setting is meant to change the data.
  const rewritten = (text) => withAllFixed(analyse(text), { MISPLACED_SETTING: 'off' }).after.document.text;
  const mended = safeLoad(warned.map(({ text }) => rewritten(text)));
  expect(textsOf(warned.filter(({ data }, i) => !isDeepStrictEqual(mended[i], data))), 'not mended').toEqual([]);
  expect(Math.min(warned.length, cases.length - warned.length)).toBeGreaterThan(400);
});
