import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testPausedThreads } from '../support/releases';
import { testDataFlow } from './data';
import { testPeople } from './people';
import { JAVASCRIPT } from './perform';
import { testStops } from './stops';
import { testGeneratedCode } from './suite';
import { testTraces } from './traces';

testGeneratedCode(JAVASCRIPT);
testPeople(JAVASCRIPT);
testStops(JAVASCRIPT);
testTraces(JAVASCRIPT);
testDataFlow(JAVASCRIPT);
testPausedThreads(JAVASCRIPT);

test('the manual starts with a part of the example', () => {
  const [, excerpt] = /```js\n(.*?)```/s.exec(readFileSync('docs/langgraph.md', 'utf8'));
  expect(readFileSync('examples/langgraph/run.mjs', 'utf8')).toContain(excerpt);
});
