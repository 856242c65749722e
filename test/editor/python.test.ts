import { expect, test } from 'vitest';
import { TOOLS } from '../../scripts/tools.mjs';
import { canBePlain, readAs11 } from '../../server/src/syntax/scalars';
import { testDataFlow } from '../langgraph/data';
import { testPeople } from '../langgraph/people';
import { testRandomPatterns } from '../langgraph/properties';
import { testStops } from '../langgraph/stops';
import { testGeneratedCode } from '../langgraph/suite';
import { testTraces } from '../langgraph/traces';
import { folderWith } from '../support/cli';
import { forAll } from '../support/random';
import { testPausedThreads } from '../support/releases';

const PYTHON = TOOLS['python with langgraph'];

const language = { target: 'langgraph-py', interpreter: PYTHON, extension: 'py' };

testGeneratedCode(language);
testRandomPatterns(language);
testPeople(language);
testStops(language);
testTraces(language);
testDataFlow(language);
testPausedThreads(language);

test('scalars are read as PyYAML reads them', async () => {
  const scalars = [
    'yes',
    'No',
    'OFF',
    'y',
    'nO',
    '~',
    'Null',
    '2026-01-02',
    '2026-1-2',
    '0o17',
    '0b11',
    '-0x1F',
    '1_000',
    '1e3',
    '1.5e+3',
    '190:20:30',
  ];
  await forAll(1500, (random) => {
    scalars.push(
      random.pick(['', '', '-', '+', '.']) +
        random.pick('01789') +
        Array.from({ length: random.below(4) }, () => random.pick([...'00178._ex', ':3', 'e+1'])).join(''),
    );
  });
  const script = `
import datetime, json, sys, yaml
def read(text):
    try:
        value = yaml.safe_load("k: " + text)["k"]
    except ValueError:
        return "unreadable"
    return "a date" if isinstance(value, datetime.date) else value
print(json.dumps([read(text) for text in json.load(sys.stdin)]))`;
  const theirs = JSON.parse(folderWith().exec(PYTHON, ['-c', script], { input: JSON.stringify(scalars) }).stdout);
  scalars.forEach((written, i) => {
    const ours = readAs11(written);
    if (theirs[i] !== 'unreadable')
      expect([written, ours === undefined ? 'a date' : JSON.stringify(ours)]).toEqual([
        written,
        theirs[i] === 'a date' ? 'a date' : JSON.stringify(theirs[i]),
      ]);
    if (canBePlain(written)) expect(theirs[i]).toBe(written);
  });
});
