import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testPausedThreads } from '../support/releases';
import { testDataFlow } from './data';
import { testPeople } from './people';
import { testStops } from './stops';
import { testGeneratedCode } from './suite';
import { testTraces } from './traces';

const language = { target: 'langgraph-js', interpreter: process.execPath, extension: 'mjs' };

testGeneratedCode(language);
testPeople(language);
testStops(language);
testTraces(language);
testDataFlow(language);
testPausedThreads(language);

test('the manual starts with a part of the example', () => {
  const [, excerpt] = /```js\n(.*?)```/s.exec(readFileSync('docs/langgraph.md', 'utf8'));
  expect(readFileSync('examples/langgraph/run.mjs', 'utf8')).toContain(excerpt);
});
