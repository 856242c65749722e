// The oracle here is the `yaml` package and the pattern as it was before the slip, and none of the product's own reading.
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { withSlip } from '../../bench/slips.mjs';
import { analyse, offers } from '../support/engine';
import { randomPattern } from '../support/generate';
import { expectCoverage, forAll } from '../support/random';

const PIECES = [
  'Be brief,',
  'Match \\d+\\.\\d\\d in C:\\new\\table.md',
  'Say "yes" or \'no\';',
  "the authors' names",
  '## Heading',
  'kind: llm',
  '- to: finalize',
  '\tboil water',
  '10\u00A0€',
  '\u3000들여쓴 줄',
  '“curly” – and long',
  '{"score": 1}',
  '[0, 1)',
  'ticket #412',
  '```',
  'a = b // c',
  '> quoted',
  '+ added',
];

function withPrompts(random) {
  const pattern = randomPattern(random, { mostSteps: 4 });
  const piece = () => random.pick(PIECES);
  const prompt = () =>
    random.pick([`Use ${piece()}`, `${piece()} ${piece()}`.trim(), `Rules:\n${piece()}\n${piece()}\n`]);
  for (const node of pattern.nodes) node.system_append = prompt();
  return pattern;
}

function promptsIn(text) {
  try {
    return parse(text, { logLevel: 'error' }).nodes.map((node) => node?.system_append);
  } catch {
    return undefined;
  }
}

/** The lines of each prompt, from its key on. */
function promptLines(text) {
  const lines = new Set();
  for (const { 0: found, index } of text.matchAll(/^( +)system_append:.*\n(?:\1 .*\n)*/gm)) {
    const first = text.slice(0, index).split('\n').length - 1;
    for (let i = 0; i < found.split('\n').length - 1; i++) lines.add(first + i);
  }
  return lines;
}

test('no fix for a slip beside awkward prompts changes one of them, and a lone fix is a preferred one', async () => {
  let checked = 0;
  await forAll(400, (random, show) => {
    const options = { indentSeq: random.chance(0.7), lineWidth: 0, aliasDuplicateObjects: false, version: '1.1' };
    const meant = stringify(withPrompts(random), options).replace(/^%YAML.*\n---\n/, '');
    const slip = withSlip(random, meant);
    const prompts = promptLines(meant);
    const touched = Array.from({ length: slip.lines + 2 }, (_, i) => slip.line + i);
    if (slip.isLoss || (slip.kind !== 'pasted from a chat' && touched.some((line) => prompts.has(line)))) return;
    for (const found of analyse(slip.text).findings) {
      const fixes = offers(slip.text, found);
      if (fixes.length === 1) expect(fixes[0].preferred).toBe(true);
      for (const { id, title, after } of fixes) {
        show(`${title}\n${slip.text}\n--- after ---\n${after}`);
        const now = promptsIn(after);
        // With a second fault left, there may be no data yet.
        if (!now || id === 'remove-node') continue;
        const intact = promptsIn(meant).filter((prompt) => promptsIn(slip.text)?.includes(prompt) ?? true);
        expect(now).toEqual(expect.arrayContaining(intact));
        checked++;
      }
    }
  });
  expectCoverage(checked, 200);
});
