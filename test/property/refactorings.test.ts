import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { refactoringsOf } from '../../server/src/ide/refactor';
import { coverWithScenarios } from '../../server/src/ide/scenarios';
import { REFACTORINGS } from '../../server/src/refactorings/all-refactorings';
import { applyEdits } from '../../server/src/syntax/edits';
import { analyse } from '../support/engine';
import { randomPattern } from '../support/generate';
import { expectCoverage, forAll } from '../support/random';
import { randomStyle } from '../support/styles';

const ONLY_ADD = ['insertStep', 'addReviewLoop', 'addRoute', 'askPerson', 'handOver'];
const comments = (text) => text.match(/# (?:note|aside|머리말)/g)?.length ?? 0;
const dataOf = (text) => parse(text, { merge: true, maxAliasCount: -1 });

function withScenarios(data) {
  const { document, worstCase } = analyse(JSON.stringify(data));
  const { edits } = coverWithScenarios(document, worstCase);
  return edits ? JSON.parse(applyEdits(document.text, edits)) : data;
}

test('after any refactorings, a pattern in any style is valid, costs what the title said, and keeps the rest', async () => {
  const made = new Map(REFACTORINGS.map(({ name }) => [name, 0]));
  await forAll(150, (random, show) => {
    const data = randomPattern(random, { interrupts: random.chance(0.3) });
    if (!analyse(JSON.stringify(data)).worstCase) return;
    let text = randomStyle(random, random.chance(0.6) ? withScenarios(data) : data);
    for (let left = 6; left > 0; left--) {
      const before = analyse(text);
      const { nodes, edges } = before.pattern;
      const subject = random.chance(0.6) ? { node: random.below(nodes.length) } : { edge: random.below(edges.length) };
      const offers = refactoringsOf(before, subject, () => true);
      show(`${JSON.stringify(subject)}\n${text}`);
      // Only the graph may be a reason to refuse, never the way in which it is written.
      expect(offers.filter(({ refusal }) => /changed safely|be checked|up to date/.test(refusal))).toEqual([]);
      const offer = random.pick(offers.filter(({ edits }) => edits));
      if (!offer) continue;
      const next = applyEdits(text, offer.edits);
      show(`${offer.title} ${JSON.stringify(subject)}\n${text}\n--- after ---\n${next}`);
      const after = analyse(next);
      expect(after.findings.filter(({ severity, code }) => severity === 'error' || code === 'SCENARIO_FAILED')).toEqual(
        [],
      );
      const [was, is] = [before.worstCase.steps, after.worstCase.steps];
      expect(/(\d+) → (\d+) steps?\)$/.exec(offer.title)?.slice(1).map(Number)).toEqual(
        was === is ? undefined : [was, is],
      );
      expect(next.includes('\r\n') ? next.replaceAll('\r\n', '') : '').not.toContain('\n');
      if (text.startsWith('{')) JSON.parse(next);

      const [old, now] = [dataOf(text), dataOf(next)];
      for (const key of ['id', 'description', 'state_schema', 'finalize']) expect(now[key]).toEqual(old[key]);
      const own = 'node' in subject ? nodes[subject.node].id : edges[subject.edge].from;
      const kept = old.nodes.filter(({ id }) => id !== own && now.nodes.some((node) => node.id === id));
      expect(now.nodes).toEqual(expect.arrayContaining(kept));
      if (ONLY_ADD.includes(offer.name)) {
        expect(now.nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(old.nodes.map(({ id }) => id)));
        expect(now['x-scenarios']?.length).toBe(old['x-scenarios']?.length);
        // A scenario that now ends sooner loses items, and their comments.
        const outside = (all) => all.split(/^x-scenarios/m)[0];
        expect(comments(outside(next))).toBeGreaterThanOrEqual(comments(outside(text)));
      }
      made.set(offer.name, made.get(offer.name) + 1);
      text = next;
    }
  });
  for (const count of made.values()) expectCoverage(count, 20);
});
