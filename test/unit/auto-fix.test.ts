// What VS Code's Auto Fix does with slips of many kinds, each made in the same good pattern.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { quickFixes } from '../../server/src/ide/actions';
import { allFixed, analyse, edit, finding, fixed, marks, offers } from '../support/engine';

const MEANT = readFileSync('test/fixtures/slips/meant-awkward.yaml', 'utf8');
const PROMPT = 'Be brief, be kind (see “Style”),';

const allOffers = (text) =>
  analyse(text)
    .findings.filter(({ severity }) => severity !== 'info')
    .flatMap((found) => offers(text, found));
const autoFixed = (text) => [...new Set(allOffers(text).flatMap(({ preferred, after }) => (preferred ? after : [])))];

describe('restores', () => {
  test.each([
    ['to: review\n', 'next: review\n'],
    ['to: review\n', 'leads_to: review\n'],
    ['to: review\n', 'to: [review]\n'],
    ['to: review\n', 'to: review // back\n'],
    ['to: review\n', 'to: $review\n'],
    ['to: review\n', 'to: review_node\n'],
    ['to: review\n', 'to: review.\n'],
    ['to: review\n', 'to -> review\n'],
    ['to: review\n', 'to :review\n'],
    ['to: review\n', '**to**: review\n'],
    ['to: review\n', 'to:\nreview\n'],
    ['to: finalize\n\nfin', 'to: __end__\n\nfin'],
    ['to: finalize\n\nfin', 'to: Finalize\n\nfin'],
    ['- from: draft\n  to: review', '- source: draft\n  target: review'],
    ['- from: draft\n  to: review', '- from: draft, to: review'],
    ['- from: draft\n  to: review', '  to: review\n- from: draft'],
    ['- from: draft\n  to: review', '- draft -> review'],
    ['- id: draft', '- name: draft'],
    ['system_append: Be', 'sys_append: Be'],
    ['== revise', '== revise (see above)'],
    ['- id: draft', '- id: id: draft'],
    ['- id: draft', '- draft:'],
    ['"judge.route == approve"', '&quot;judge.route == approve&quot;'],
    ['"judge.route == approve"', '"judge.route == approve":wq'],
    ['- from: draft\n  to: review', '45 | - from: draft\n46 |   to: review'],
    [
      '  runner:\n    mode: execute\n    max_loops: 2\n    exclude',
      '    runner:\n        mode: execute\n            max_loops: 2\n                exclude',
    ],
    ['\nedges:\n', '\n</yaml>\nedges:\n'],
    ['- id: draft', '1. id: draft'],
    ['- id: draft', '- id: `draft`'],
    ['- id: draft', '- id:\u200B draft'],
    ['- id: improve', '- id: improve;'],
    ['kind: judge', 'kind: evaluator'],
    ['kind: judge', 'kind: JUDGE'],
    ['kind: judge', 'Kind: judge'],
    ['kind: judge', 'kind: jud\n  ge'],
    ['when: judge.route == revise', 'if: judge.route == revise'],
    ['when: judge.route == revise', 'when: revise'],
    ['when: judge.route == revise', 'when: judge.route is revise'],
    ['when: judge.route == revise', 'when: judge.route === revise'],
    ['when: judge.route == revise', 'when: review.route == revise'],
    ['when: judge.route == revise', `when: $\{{ judge.route == revise }}`],
    ['when: judge.route == revise', 'when: state["route"] == "revise"'],
    ['when: judge.route == revise', 'when: (judge.route == revise)'],
    ['when: judge.route == revise', 'when: judge.route == Revise'],
    ['when: judge.route == revise', 'when: judge.route == revise,'],
    ['max_iterations: 4', 'max_iterations: 4 rounds'],
    ['max_iterations: 4', 'max_iterations: four'],
    ['max_iterations: 4', 'max_iterations: ４'],
    ['max_iterations: 4', 'max_rounds: 4'],
    ['max_iterations: 4', 'max_loops: 4'],
    ['max_iterations: 4', '- max_iterations: 4'],
    ['pass_threshold: 0.8', 'pass_threshold: 0,8'],
    ['pass_threshold: 0.8', 'pass_threshold: 80%'],
    ['pass_threshold: 0.8', 'passThreshold: 0.8'],
    ['[web.search, shell.exec]', 'web.search, shell.exec'],
    ['[web.search, shell.exec]', 'web.search | shell.exec'],
    ['[web.search, shell.exec]', '"web.search, shell.exec"'],
    ['[web.search, shell.exec]', '- web.search - shell.exec'],
    ['[approve, revise]', '[approve; revise]'],
    ['[approve, revise]', '[approve，revise]'],
    ['[approve, revise]', '[approve / revise]'],
    ['[approve, revise]', '["approve, revise"]'],
    ['[approve, revise]', '[“approve”, “revise”]'],
    ['[approve, revise]', 'approve, revise'],
    ['- { from: improve, to: review }', '- [ from: improve, to: review ]'],
    ['- { from: improve, to: review }', '- { from = improve, to = review }'],
    ['- { from: improve, to: review }', '- { from: improve; to: review }'],
    ['- { from: improve, to: review }', '- { from: improve, to: review },'],
    ['- { from: improve, to: review }', '{ from: improve, to: review }'],
    [
      '  runner:\n    mode: execute\n    max_loops: 2\n    exclude',
      '  runner:\n  mode: execute\n  max_loops: 2\n  exclude',
    ],
    ['  runner:\n    mode: execute\n', '  runner: mode: execute\n'],
    ['  runner:\n    mode: execute\n', '  runner.mode: execute\n  runner:\n'],
    ['finalize:\n  artifact: report.md', 'finalize: report.md'],
    ['finalize:\n  artifact: report.md', 'finalize:\n  output: report.md'],
    ['finalize:\n  artifact: report.md\n', 'finalize:\n  artifact: report.md\n---\n'],
    ['finalize:\n  artifact: report.md\n', 'finalize:\n  artifact: report.md\n\nLet me know if you want changes!\n'],
    ['finalize:\n  artifact: report.md\n', 'finalize:\n  artifact: report.md\n```\n'],
    ['\nedges:\n', '\n// The edges\nedges:\n'],
    ['\nedges:\n', '\n## The edges\nThese are the edges\nedges:\n'],
    ['\nedges:\n', '\n---\nedges:\n'],
    ['\nedges:\n', '\n[edges]\n'],
    ['- from: polish', 'edges:\n- from: polish'],
    ['# Prompts', 'yaml\n# Prompts'],
  ])('%j typed as %j', (from, to) => {
    const results = autoFixed(edit(MEANT, from, to));
    expect(results.length).toBeGreaterThan(0);
    for (const after of results) expect([parse(after), marks(after)]).toEqual([parse(MEANT), []]);
  });

  test.each([
    ['line numbers', MEANT.replace(/^(?=.*\n)/gm, (_, at) => `${MEANT.slice(0, at).split('\n').length}\t`)],
    ['a quoted mail', MEANT.replace(/^(?=.*\n)/gm, '> ')],
    ['a fence with talk around it', `Sure! Here it is:\n\n\`\`\`yaml\n${MEANT}\`\`\`\n\nIt ends after 4 rounds.\n`],
    [
      'all but the first key indented',
      MEANT.replace(/(?<=id: awkward\n)[\s\S]*/, (rest) => rest.replace(/^(?=.)/gm, '  ')),
    ],
    [
      'source and target throughout',
      MEANT.replace(/(?<=edges:[\s\S]*)\b(from|to):/g, (_, key) => (key === 'to' ? 'target:' : 'source:')),
    ],
    ['bullets throughout', MEANT.replace(/^- /gm, '• ')],
  ])('%s, in one step', (_, text) => expect(parse(autoFixed(text)[0] ?? '')).toEqual(parse(MEANT)));

  test.each([
    ['"Say "hi" to them"', 'Say "hi" to them'],
    ["'Don't stop'", "Don't stop"],
    ["'Don\\'t stop'", "Don't stop"],
    ['"Open C:\\data\\new.md"', 'Open C:\\data\\new.md'],
    ['"Open C:\\data\\new.md, the \\"new\\" one"', 'Open C:\\data\\new.md, the "new" one'],
    ['"""Be brief"""', 'Be brief'],
    ['"Be brief",', 'Be brief'],
    ['`Note: be brief`', 'Note: be brief'],
    ['Note: be brief # why', 'Note: be brief'],
    ['"Yes" or "No"', '"Yes" or "No"'],
    ['**Be brief**', '**Be brief**'],
    ['@team please check', '@team please check'],
    ['[Draft] be brief', '[Draft] be brief'],
    ['{topic}', '{topic}'],
    ['“Post it to #releases now”', 'Post it to #releases now'],
    ['"Rules:\\n- say "hi"\\nthanks"', 'Rules:\n- say "hi"\nthanks'],
    ['"Don\\\'t be rude"', "Don't be rude"],
    ['Note: count the # of words', 'Note: count the # of words'],
    ['Note: be brief #todo', 'Note: be brief'],
    ['#1 rule is brevity', '#1 rule is brevity'],
    ['system_append: "Be brief"', 'Be brief'],
    ['"Be brief. " + "Be kind."', 'Be brief. Be kind.'],
    ['See issue #412 first', 'See issue #412 first'],
    ['Be brief, and do not\nrepeat yourself', 'Be brief, and do not repeat yourself'],
  ])('the prompt %j', (typed, prompt) => {
    const [after, ...others] = autoFixed(edit(MEANT, PROMPT, typed));
    expect([parse(after ?? 'nodes: []').nodes[2]?.system_append, others]).toEqual([prompt, []]);
  });
});

describe('does nothing by itself', () => {
  test.each([
    ['a text that reads two ways', PROMPT, '"Hello" she said'],
    ['a line break or a backslash', PROMPT, '"First.\\nMatch \\d+"'],
    ['a lost header, in a file with two kinds', PROMPT, '\n    # Rules\n    1. Tone: plain\n    Be brief.'],
    ['a list for a prompt', PROMPT, '[Be brief, Be kind]'],
    ['an alias without an anchor', PROMPT, '*brief'],
    ['a tag', PROMPT, '!include brief.md'],
    ['a negated condition', 'judge.route == revise', 'judge.route != approve'],
    ['a negated condition with three signs', 'judge.route == revise', 'judge.route !== revise'],
    ['two tests', 'judge.route == revise', 'judge.route == revise and judge.score > 0.5'],
    ['a node that is a person', 'kind: llm\n  system_append: Be', 'kind: human\n  system_append: Be'],
    ['the opposite of our key', 'exclude_tools', 'include_tools'],
    ['a key of the runtime', 'mode: execute', 'model: large'],
    ['a range', 'max_iterations: 4', 'max_iterations: 3-5'],
    ['no rounds', 'max_iterations: 4', 'max_iterations: 0'],
    ['a negative number', 'max_loops: 2', 'max_loops: -2'],
    ['a key with two values', 'max_loops: 2', 'max_loops: 2\n    max_loops: 5'],
    ['an edge without a target', '  to: improve\n', ''],
    ['a target that is like no node', 'to: improve', 'to: translate'],
    ['a node without a way on', '- from: polish\n  to: finalize\n', ''],
    ["an author's own key below a prompt", '\ndefaults:', 'Owner: me\ndefaults:'],
    ['a key that forbids', 'mode: execute', 'mode: plan\n    forbid_tool: web.fetch'],
    ['a condition under unless', 'when: judge.route == revise', 'unless: judge.route == revise'],
    ['a limit of another kind', 'max_loops: 2', 'max_tools: 2'],
    ['a negated route', '== approve', '== disapprove'],
    ['a name that is near the wrong node', 'to: improve', 'to: revise'],
    ['a # that may be text', PROMPT, 'Note: use # for headings'],
    ['a list in a prompt without its header', PROMPT, 'Rules:\n    - be brief\n    - be kind'],
    ['a line break before a word', PROMPT, '"Match \\d+.\\nthen stop"'],
    ['a copied node that needs its name', '- id: improve\n', '- id: review\n'],
    ['a limit that a text has swallowed', '\ndefaults:\n  max_iterations: 4\n', '  max_iterations: 4\ndefaults:\n'],
    ['a half-typed key', 'category: test\n', 'category: test\nchec\n'],
    ['a merge conflict', '  pass_threshold: 0.8\n', '<<<<<<< HEAD\n  pass_threshold: 0.8\n=======\n>>>>>>> topic\n'],
  ])('with %s', (_, from, to) => {
    const text = edit(MEANT, from, to);
    const analysis = analyse(text);
    expect(marks(text)).not.toEqual([]);
    for (const { span } of analysis.findings.filter(({ severity }) => severity !== 'info')) {
      const fixes = quickFixes(analysis, analysis.findings, span);
      expect(fixes.filter(({ preferred }) => preferred || fixes.length === 1)).toEqual([]);
    }
  });

  test('and offers each reading of a text that has two', () =>
    expect(
      allOffers(edit(MEANT, PROMPT, '"Hello" she said')).map(({ after }) => parse(after).nodes[2].system_append),
    ).toEqual(['"Hello" she said', 'Hello she said']));
});

test('a slip is mended in a file that is not finished', () => {
  const draft = MEANT.slice(0, MEANT.indexOf('edges:'));
  expect(fixed(edit(draft, 'kind: judge', 'kind judge'), 'YAML_SYNTAX')).toBe(draft);
});

test.each([
  ['max_loops: 8', 'max_iterations: 8'],
  ['max_retries: 8', 'max_retries: 8'],
])('fix-all adds no limit beside %s', (typed, after) =>
  expect(allFixed(edit(MEANT, 'max_iterations: 4', typed))).toBe(edit(MEANT, 'max_iterations: 4', after)),
);

test('a merge conflict is named, and nothing is offered', () => {
  const text = readFileSync('test/fixtures/cases/merge-conflict.yaml', 'utf8');
  expect([finding(text, 'YAML_SYNTAX').message, allOffers(text)]).toEqual([
    expect.stringContaining('merge conflict'),
    [],
  ]);
});

test.each([
  'Be brief # the editor asked',
  'Be brief  #412',
  'Pick plan A # cheaper',
  'Be brief #2nd attempt',
  'Be brief #2024-05-01 shortened',
  'Be brief. #412',
  'Be brief #TODO shorten',
  'Be brief #shorter than before',
  'Say what it is for # see the guide',
  '"Be brief" #412',
  'Be brief\n    \u3000들여쓴 줄',
  '\n    \u3000들여쓴 줄\n    \u3000다음 줄',
  '"One\n    \u3000two"',
  '>\n    One\n    \u3000two',
  '"Two lines:\\nnotes.md is the first"',
])('the prompt %j is no fault', (typed) => expect(marks(edit(MEANT, PROMPT, typed))).toEqual([]));
