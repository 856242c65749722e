import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { blocksOf } from '../support/docs';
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

test("the manual's handlers are a part of the example", () => {
  const [, excerpt] = blocksOf('docs/langgraph.md', 'js');
  expect(readFileSync('examples/langgraph/run.mjs', 'utf8')).toContain(excerpt);
});
