import { readFileSync } from 'node:fs';
import { Analysis } from '../../server/src/analysis/analysis';
import { reported } from '../../server/src/analysis/report';
import { DEFAULT_SETTINGS } from '../../server/src/analysis/settings';
import { fixAll } from '../../server/src/repairs/fix-all';
import { offeredFixes } from '../../server/src/repairs/offer';
import { parseDocument } from '../../server/src/syntax/document';
import { applyEdits } from '../../server/src/syntax/edits';

export const HEAD = 'id: t\nversion: 1\ncategory: test\ndescription: A test\n';
export const TAIL = 'finalize:\n  artifact: out.md\n';
export const LIMIT = 'defaults:\n  max_iterations: 3\n';

export const LOOP = `nodes:
  - id: write
    kind: llm
  - id: check
    kind: judge
    judge:
      route_values: [ok, redo]
  - id: mend
    kind: llm
edges:
  - from: write
    to: check
  - from: check
    to: finalize
    when: "judge.route == ok"
  - from: check
    to: mend
    when: "judge.route == redo"
  - from: mend
    to: check
`;

export const UNBOUNDED = HEAD + LOOP + TAIL;
export const BOUNDED = HEAD + LIMIT + LOOP + TAIL;

export const example = (name) => readFileSync(`examples/${name}.pattern.yaml`, 'utf8');

/** Throws what a rule threw, which the product would only log. */
export function analyse(text, settings = {}) {
  const analysis = new Analysis(parseDocument(text), { limits: { ...DEFAULT_SETTINGS, ...settings } });
  if (analysis.failures.length > 0) throw analysis.failures[0].error;
  return analysis;
}

export const slice = (text, { start, end }) => text.slice(start, end);
export const lineOf = (text, { start }) => text.slice(0, start).split('\n').length;

/** Errors and warnings. */
export const shown = (text) => analyse(text).findings.filter(({ severity }) => severity !== 'info');

/** Errors and warnings, as `CODE marked-text`. */
export function marks(text) {
  return shown(text).map(({ code, span }) => `${code} ${slice(text, span)}`);
}

export function finding(text, code) {
  const found = analyse(text).findings.find((candidate) => candidate.code === code);
  if (!found) throw new Error(`No ${code}, only: ${marks(text)}`);
  return found;
}

/** What is offered for a finding of this text, each with the text `after` it. */
export function offers(text, found) {
  return offeredFixes(analyse(text), found).map((fix) => ({ ...fix, after: applyEdits(text, fix.edits) }));
}

/** The text after a finding's first fix, or the one with `title` in its title. */
export function fixed(text, code, title = '') {
  const fix = offers(text, finding(text, code)).find((candidate) => candidate.title.includes(title));
  if (!fix) throw new Error(`${code} has no fix '${title}'`);
  return fix.after;
}

export const withAllFixed = (analysis, rules = {}) => fixAll(analysis, (version) => reported(version, rules));
export const allFixed = (text) => withAllFixed(analyse(text)).after.document.text;

/** `‸` marks the cursor. */
export function atCursor(marked) {
  const text = marked.replace('‸', '');
  return { text, offset: marked.indexOf('‸'), analysis: analyse(text) };
}

/** A replacement that fails if there is nothing to replace. */
export function edit(text, from, to) {
  if (!text.includes(from)) throw new Error(`Not in the text: ${from}`);
  return text.replace(from, () => to);
}

/**
 * A pattern from a sketch such as `a>j j>finalize:ok j>a:redo`. A node with labelled edges is a judge;
 * a label such as `>=0.8` tests the score. `extra` gives nodes further keys.
 */
export function sketch(edges, { limit = 3 as number | null, extra = {}, top = '' } = {}) {
  const links = edges.split(' ').map((link) => /^(.+?)>([^:]+)(?::(.+))?$/.exec(link).slice(1));
  const ids = [...new Set([...links.flatMap((link) => link.slice(0, 2)), ...Object.keys(extra)])].filter(
    (id) => id !== 'finalize',
  );
  const isScore = (label) => /^[<>=]/.test(label);
  const nodes = ids.map((id) => {
    const labels = links.filter(([from, , label]) => from === id && label).map(([, , label]) => label);
    const routes = [...new Set(labels.filter((label) => !isScore(label)))];
    const kind = labels.length > 0 ? `judge, judge: {route_values: [${routes.join(', ') || 'graded'}]}` : 'llm';
    return `  - {id: ${id}, kind: ${kind}${extra[id] ? `, ${extra[id]}` : ''}}\n`;
  });
  const when = (label) => (label ? `, when: "judge.${isScore(label) ? 'score ' : 'route == '}${label}"` : '');
  const lines = links.map(([from, to, label]) => `  - {from: ${from}, to: ${to}${when(label)}}\n`);
  return `${HEAD}${limit ? `defaults: {max_iterations: ${limit}}\n` : ''}${top}nodes:\n${nodes.join('')}edges:\n${lines.join('')}${TAIL}`;
}

export const allLinked = (count, limit) => {
  const ids = Array.from({ length: count }, (_, i) => `j${i}`);
  return sketch(
    ids
      .flatMap((from) => [
        `${from}>finalize:ok`,
        ...ids.filter((to) => to !== from).map((to) => `${from}>${to}:to_${to}`),
      ])
      .join(' '),
    { limit },
  );
};
