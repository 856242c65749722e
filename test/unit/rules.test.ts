// Each rule has a fixture in test/fixtures/rules, with a case after each `--- # title` line, and a snapshot beside it
// of what the author will read. A case leaves out what the manual's examples do. `npx vitest -u` renews the snapshots.
import { readdirSync, readFileSync } from 'node:fs';
import { structuredPatch } from 'diff';
import { expect, test } from 'vitest';
import { offeredFixes } from '../../server/src/repairs/offer';
import { RULES } from '../../server/src/rules/all-rules';
import { completed } from '../../server/src/rules/manual';
import { applyEdits } from '../../server/src/syntax/edits';
import { analyse } from '../support/engine';

const FOLDER = 'test/fixtures/rules';

const shown = (line) => line.replace(/[^\S ]|\p{Cc}/gu, (character) => (character === '\t' ? '→' : '¤'));

function excerpt(text, { start, end }, label = '') {
  const lines = text.slice(0, start).split('\n');
  const line = text.split('\n')[lines.length - 1];
  const column = lines.at(-1).length;
  const carets = '^'.repeat(Math.max(1, Math.min(end - start, line.length - column)));
  return [
    `${String(lines.length).padStart(4)} | ${shown(line)}`,
    `     | ${' '.repeat(column)}${carets} ${label}`.trimEnd(),
  ];
}

function fixText(document, fix) {
  const { edits } = fix;
  const { hunks } = structuredPatch('', '', document.text, applyEdits(document.text, edits), '', '', { context: 1 });
  const kind = fix.automatic ? 'Automatic fix' : fix.preferred ? 'Preferred fix' : 'Fix';
  return [
    `  ${kind} ${fix.id}: ${fix.title}`,
    ...hunks.flatMap(({ lines }) => lines.map((line) => `     ${shown(line)}`.trimEnd())),
  ];
}

function caseText(code, title, written) {
  const text = completed(written);
  const analysis = analyse(text, RULES.find((rule) => rule.code === code).manual().settings);
  const { findings, document } = analysis;
  const own = findings.filter((finding) => finding.code === code);
  const others = findings.filter((finding) => finding.code !== code && finding.severity !== 'info');
  expect(own, title).not.toEqual([]);
  return [
    `## ${title}`,
    ...own.flatMap((finding) => [
      `${finding.severity}: ${finding.message}`,
      ...excerpt(text, finding.span),
      ...finding.related().flatMap((other) => excerpt(text, other.span, other.message)),
      ...offeredFixes(analysis, finding).flatMap((fix) => fixText(document, fix)),
    ]),
    ...(others.length > 0 ? [`Also: ${others.map((other) => other.code).join(', ')}`] : []),
  ].join('\n');
}

test.each(RULES)('$code', async ({ code }) => {
  const fixture = readFileSync(`${FOLDER}/${code}.yaml`, 'utf8');
  const cases = fixture
    .split(/^--- # /m)
    .slice(1)
    .map((part) => caseText(code, ...part.split(/\n(.*)/s)));
  await expect(`${cases.join('\n\n')}\n`).toMatchFileSnapshot(`../fixtures/rules/${code}.snap`);
});

test('no fixture or snapshot is left over', () =>
  expect([...new Set(readdirSync(FOLDER).map((name) => name.split('.')[0]))].sort()).toEqual(
    RULES.map(({ code }) => code).sort(),
  ));
