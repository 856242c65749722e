import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { addIgnoreComment } from '../../server/src/analysis/ignore-comments';
import { reported } from '../../server/src/analysis/report';
import { lenses } from '../../server/src/ide/code-lens';
import { completions } from '../../server/src/ide/completion/complete';
import { draw } from '../../server/src/ide/drawing';
import { hover } from '../../server/src/ide/hover';
import { inlayHints } from '../../server/src/ide/inlay-hints';
import { outline } from '../../server/src/ide/outline';
import { rename } from '../../server/src/ide/rename';
import { semanticTokens } from '../../server/src/ide/semantic-tokens';
import { nameSpan, referencesAt } from '../../server/src/ide/symbols';
import { layOutOnThisThread } from '../../server/src/library/layout';
import { allOccurrences } from '../../server/src/model/occurrences';
import { exportSvg } from '../../server/src/output/picture/export';
import { offeredFixes } from '../../server/src/repairs/offer';
import { patchOf } from '../../server/src/repairs/trial';
import { applyEdits } from '../../server/src/syntax/edits';
import { withChanges } from '../support/changes';
import { analyse, withAllFixed } from '../support/engine';
import { randomPattern, withSlips } from '../support/generate';
import { expectCoverage, forAll } from '../support/random';
import { randomEdit, randomStyle } from '../support/styles';

const read = (text) => parse(text, { merge: true, maxAliasCount: -1 });
const faulty = (random, options?) =>
  randomStyle(random, withSlips(random, randomPattern(random, { mostSteps: 5 })), options);
const lineBreaks = (text) => new Set(text.match(/\r?\n/g));

test('each fix parses, removes its finding, and changes nothing else', async () => {
  const codes = new Set();
  await forAll(500, (random, show) => {
    const text = faulty(random);
    const analysis = analyse(text);
    const { findings, document } = analysis;
    for (const found of findings) {
      const { code, message } = found;
      const proposed = found.fixes();
      for (const fix of proposed.filter(({ changes }) => changes)) {
        show(`${code}: ${fix.title}\n${text}`);
        expect(patchOf(document, fix), 'The change cannot be written').toBeDefined();
      }
      for (const { edits } of offeredFixes(analysis, found)) {
        const fix = proposed.find((other) => isDeepStrictEqual(patchOf(document, other)?.edits, edits));
        const after = applyEdits(text, edits);
        show(`${code}: ${fix.title}\n${text}\n--- after ---\n${after}`);
        codes.add(code);

        const data = read(after);
        if (fix.changes) expect(data).toEqual(withChanges(read(text), fix.changes));
        const count = (list) => list.filter((other) => other.code === code && other.message === message).length;
        expect(count(analyse(after).findings)).toBeLessThan(count(findings));
        if (text.includes('\n'))
          expect([...lineBreaks(text), '']).toEqual(expect.arrayContaining([...lineBreaks(after)]));
        if (text.startsWith('{')) expect(JSON.parse(after)).toEqual(data);
        if (fix.changes?.every(({ op }) => op !== 'remove') && !text.includes('&a'))
          expect(after.split('#').length).toBe(text.split('#').length);
      }
    }
  });
  expectCoverage(codes.size, 20);
});

test('fix-all settles, and its edits lead to its text', async () => {
  let applied = 0;
  await forAll(400, (random, show) => {
    const text = faulty(random);
    show(text);
    const result = withAllFixed(analyse(text));
    const after = result.after.document.text;
    applied += result.applied;
    expect(applyEdits(text, result.edits)).toBe(after);
    expect(read(after).edges).toEqual(read(text).edges);
    expect(withAllFixed(analyse(after)).applied).toBe(0);
    const left = result.after.findings.flatMap((found) => offeredFixes(result.after, found));
    expect(left.filter(({ automatic }) => automatic)).toEqual([]);
  });
  expectCoverage(applied, 50);
});

test('an ignore comment silences its warning, and leaves the data alone', () =>
  forAll(200, (random, show) => {
    const text = faulty(random);
    const { findings, document } = analyse(text);
    const warning = findings.find(({ severity }) => severity === 'warning');
    if (!warning || text.startsWith('{')) return;
    const after = applyEdits(text, [addIgnoreComment(document, warning.code, warning.span.start)]);
    show(after);
    expect(read(after)).toEqual(read(text));
    expect(reported(analyse(after), {}).length).toBeLessThan(findings.length);
  }));

test('each completion on a half-typed line parses once it is accepted', async () => {
  let accepted = 0;
  await forAll(700, (random, show) => {
    const whole = randomStyle(random, randomPattern(random, { mostSteps: 3 }), { anchors: false });
    // Cut a line short, unless the lines below it depend on its rest.
    const lines = [...whole.matchAll(/^[ -]*\w+: [^\r\n]*$/gm)].filter(
      ([line]) => !/[>|[{,#]\s*$|#|>-/.test(line) && !/[}\]]$/.test(line.replace(/[[{].*/, '')),
    );
    if (lines.length === 0) return;
    const { 0: line, index } = random.pick(lines);
    const start = /^[ -]*/.exec(line)[0].length;
    const offset = index + start + random.below(line.length - start + 1);
    const text = whole.slice(0, offset) + whole.slice(index + line.length);
    for (const item of completions(analyse(text), offset).items) {
      const after = applyEdits(text, [{ ...item.span, text: item.text }, ...item.elsewhere]);
      show(`${item.label} at ${JSON.stringify(text.slice(index, offset))}\n${after}`);
      expect(item.span.start).toBeLessThanOrEqual(offset);
      expect(item.span.end).toBeGreaterThanOrEqual(offset);
      expect(() => read(after)).not.toThrow();
      accepted++;
    }
  });
  expectCoverage(accepted, 1500);
});

/** Some of the words are also nodes, routes or state keys. */
function withFilesAndTools(random, data) {
  const words = () => random.shuffled(['draft', 'notes', 'ok', '초안', 'plan b', 'web.search', 'a.md']);
  for (const node of data.nodes.filter(() => random.chance(0.6))) {
    const [forced, excluded, other] = words();
    node.system_append = random.pick([forced, `Use ${forced} for out.md`]);
    node.runner = { ...node.runner, mode: 'plan', force_tool: forced, exclude_tools: [excluded] };
    node.guardrails = { tool_call_budget: { [forced]: 2, [other]: 1 } };
    node.artifacts = { ...node.artifacts, secondary: words().slice(0, 2) };
  }
  return data;
}

test('a rename keeps the meaning, and a rename back restores the file', () =>
  forAll(500, (random, show) => {
    const needlessQuotes = random.chance(0.5);
    const text = randomStyle(random, withFilesAndTools(random, randomPattern(random)), { needlessQuotes });
    const before = analyse(text);
    const all = allOccurrences(before.pattern);
    const occurrence = random.pick(all.filter(({ kind, name }) => kind !== 'node' || name !== 'finalize'));
    const name = random.pick(
      needlessQuotes ? ['renamed', '새_이름'] : ['renamed', 'two words', 'yes', '42', 'a, b', "it's", '#1'],
    );
    show(`${JSON.stringify(occurrence)} to ${name}\n${text}`);

    const renamed = (analysis, to) => {
      const from = to === name ? occurrence.name : name;
      const place = occurrence.isKey ? occurrence.path.with(-1, from) : occurrence.path;
      const here = allOccurrences(analysis.pattern).find(({ path }) => isDeepStrictEqual(path, place));
      return analyse(applyEdits(analysis.document.text, rename(analysis, nameSpan(analysis.document, here).start, to)));
    };
    // Under an anchor, the text at the cursor can stand for two different things.
    const isShared = text.includes('&a');
    const there = renamed(before, name);
    show(`${JSON.stringify(occurrence)} to ${name}\n${text}\n--- after ---\n${there.document.text}`);
    expect(there.findings.map(({ code }) => code)).toEqual(before.findings.map(({ code }) => code));
    expect(there.worstCase.steps).toBe(before.worstCase.steps);
    // Names of one kind change together, and no other name or text changes with them.
    const after = allOccurrences(there.pattern);
    const { kind } = after.find((other) => other.name === name);
    const others = (list) => list.filter((other) => other.kind !== kind).map((other) => other.name);
    const distinct = (list) => new Set(list.map((other) => `${other.kind} ${other.owner} ${other.name}`)).size;
    expect(others(after)).toEqual(others(all));
    expect(distinct(after)).toBe(distinct(all));
    const prompts = ({ pattern }) => pattern.data.nodes.map((node) => node.system_append);
    expect(prompts(there)).toEqual(prompts(before));
    if (isShared) return;
    const same = all.filter(
      (other) => other.kind === occurrence.kind && other.name === occurrence.name && other.owner === occurrence.owner,
    );
    expect(allOccurrences(there.pattern).filter((other) => other.name === name)).toHaveLength(same.length);
    // Once a text has needed quotes, whether it had them before cannot always be known.
    if (needlessQuotes && /^(?:no|off|needs work)$/.test(occurrence.name)) return;
    if (occurrence.kind === 'route' && /[,#]/.test(name)) return;
    expect(renamed(there, occurrence.name).document.text).toBe(text);
  }));

test('no feature fails on broken text, and what it marks lies in order within the text', () =>
  forAll(250, async (random, show) => {
    let text = faulty(random);
    for (let left = random.below(4); left > 0; left--) text = applyEdits(text, [randomEdit(random, text)]);
    show(JSON.stringify(text));
    const analysis = analyse(text);
    const whole = { start: 0, end: text.length };
    const items = outline(analysis).flatMap((item) => [item, ...item.children]);
    const spans = [
      ...analysis.findings.map(({ span }) => span),
      ...lenses(analysis).map(({ span }) => span),
      ...semanticTokens(analysis, whole),
      ...items.map(({ span }) => span),
    ];
    expect(analysis.failures).toEqual([]);
    for (const { span, nameSpan: inner } of items)
      expect(span.start <= inner.start && inner.end <= span.end).toBe(true);
    for (const { offset } of inlayHints(analysis, whole)) spans.push({ start: offset, end: offset });
    for (const { edits } of analysis.findings.flatMap((found) => offeredFixes(analysis, found))) spans.push(...edits);
    for (let tries = 0; tries < 12; tries++) {
      const offset = random.below(text.length + 1);
      const renaming = rename(analysis, offset, 'other');
      spans.push(
        hover(analysis, offset, 'file:///docs/')?.span ?? whole,
        ...referencesAt(analysis, offset),
        ...completions(analysis, offset).items.map(({ span }) => span),
        ...(renaming.refusal ? [] : renaming),
      );
    }
    for (const { start, end } of spans)
      expect([0, start, end, text.length]).toEqual([0, start, end, text.length].sort((a, b) => a - b));
    const { picture } = draw(analysis, analysis.findings);
    if (picture) expect(await exportSvg(picture, layOutOnThisThread)).not.toMatch(/NaN|undefined|Infinity/);
  }));
