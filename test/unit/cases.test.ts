import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyse, slice } from '../support/engine';

const FOLDER = 'test/fixtures/cases';
const expected = JSON.parse(readFileSync(`${FOLDER}/expected.json`, 'utf8'));

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.yaml')))('%s', (name) => {
  const text = readFileSync(`${FOLDER}/${name}`, 'utf8');
  const { findings, steps, may_also: tolerated = [] } = expected[name];
  const analysis = analyse(text);
  const found = analysis.findings
    .filter(({ severity, code }) => severity !== 'info' && !tolerated.includes(code))
    .map(({ code, span }) => ({ code, at: slice(text, span).replace(/^"|"$/g, '') }));
  expect(found).toMatchObject(findings);
  if (steps) expect(analysis.worstCase.steps).toBe(steps);
});
