import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chainOfLoops } from '../../bench/patterns.mjs';
import { CLI, folderWith } from '../support/cli';
import { allLinked, BOUNDED, edit, UNBOUNDED } from '../support/engine';

const FILES = { 'ok.yaml': BOUNDED, 'bad.yaml': UNBOUNDED, 'dense.yaml': allLinked(30, 3), 'out.txt': 'old' };

test('--help and --version', () => {
  const { run } = folderWith();
  expect(run('--version').stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  expect(run('compile --target bad --help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^(?!.*--fix).*--target/s),
  });
});

test.each([
  ['valdate', 'Did you mean validate?'],
  ['validate --stict', 'Did you mean --strict?'],
  ['validate --format xml', 'text, json, sarif, github'],
  ['compile', 'missing required argument'],
  ['compile ok.yaml bad.yaml', 'too many arguments'],
  ['--', 'no command given'],
  ['--strict validate', 'Options go after the command'],
  ['ok.yaml', 'See --help'],
  ['compile ok.yaml --out', 'argument missing'],
  ['compile ok.yaml --out --target', 'needs a value'],
  ['compile gone.yaml', 'cannot read gone.yaml: no such file'],
  ['compile .', 'it is a folder'],
  ['compile ok.yaml --out no/such.json', 'cannot write no/such.json: no such file'],
  ['compile ok.yaml --out ./ok.yaml', 'the pattern itself'],
  ['simulate ok.yaml', 'either --answers'],
  ['simulate ok.yaml --answers ok --worst', 'either --answers'],
  ['simulate ok.yaml --answers maybe', 'Its routes are: ok, redo'],
  ['simulate dense.yaml --worst', 'upper bound'],
  ['graph dense.yaml', 'too large to draw'],
  ['new reviewloop', 'The templates are review_loop, straight_line'],
  ['new --out out.txt', 'out.txt exists already'],
  ['rule UNBOUND_CYCLE', "Did you mean 'UNBOUNDED_CYCLE'?"],
])('%s exits 2 with one line', (args, cause) => {
  const { status, stdout, stderr } = folderWith(FILES).run(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^pattern-yaml: [^\n]+\n$/);
  expect(stderr).toContain(cause);
});

test.each(['compile bad.yaml --out out.txt', 'explain bad.yaml', 'simulate bad.yaml --worst'])(
  '%s is refused, even with the error ignored',
  (args) => {
    const { run, read } = folderWith({ ...FILES, 'bad.yaml': `# pattern-yaml: ignore-file\n${UNBOUNDED}` });
    expect(run(args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('error[UNBOUNDED_CYCLE]'),
    });
    expect(read('out.txt')).toBe('old');
  },
);

test.each([
  'compile ok.yaml',
  'compile ok.yaml --target langgraph-js',
  'compile ok.yaml --target langgraph-py',
  'graph ok.yaml',
  'graph ok.yaml --format mermaid',
])('%s writes the same bytes to --out as it prints, and leaves nothing else', (args) => {
  const { run, read, root } = folderWith(FILES);
  expect(run(`${args} --out out.txt`)).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(read('out.txt')).toBe(run(args).stdout);
  expect(readdirSync(root).sort()).toEqual(Object.keys(FILES).sort());
});

test('compile --check writes nothing, and exits 1 if the file is missing or out of date', () => {
  const { run, read, write, root } = folderWith(FILES);
  const args = 'compile ok.yaml --target langgraph-ts --out graph.ts';
  const check = () => run(`${args} --check`);
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining('graph.ts is missing') });
  expect(readdirSync(root)).not.toContain('graph.ts');
  run(args);
  const saved = read('graph.ts').replaceAll('\n', '\r\n');
  write('graph.ts', saved);
  expect(check()).toEqual({ status: 0, stdout: '', stderr: '' });
  write('ok.yaml', read('ok.yaml').replace('max_iterations: 3', 'max_iterations: 4'));
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining('graph.ts is out of date') });
  expect(read('graph.ts')).toBe(saved);
  expect([run('compile ok.yaml --check').status, run('compile ok.yaml --check --out .').status]).toEqual([2, 2]);
});

test('new writes each template that its help lists, and never overwrites', () => {
  const { run, read, path } = folderWith(FILES);
  const names = run('new --help').stdout.match(/(?<=^ {2})[a-z]+_[a-z]+/gm);
  expect(names).toHaveLength(5);
  for (const name of names) {
    expect(run(`new ${name} --out ${name}.yaml`)).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(read(`${name}.yaml`)).toContain(`id: ${name}\n`);
  }
  expect(run('new').stdout).toBe(read('review_loop.yaml'));
  symlinkSync('nowhere', path('link'));
  expect([run('new --out ok.yaml').status, run('new --out link').status]).toEqual([2, 2]);
  expect([read('ok.yaml'), existsSync(path('nowhere'))]).toEqual([BOUNDED, false]);
});

test('a judge that tests the score is offered answers that it accepts, each with its condition', () => {
  const { run } = folderWith();
  run('new score_gate --out a.yaml');
  const { answers } = JSON.parse(run('simulate a.yaml --answers= --format json').stdout).waiting;
  expect(run('simulate a.yaml --answers=').stdout).toContain(
    `grade needs an answer: ${answers[0]} (judge.score >= 0.85) or ${answers[1]} (judge.score < 0.85).`,
  );
  const outcomeOf = (answer) => JSON.parse(run(`simulate a.yaml --answers ${answer} --format json`).stdout).outcome;
  expect(answers.map(outcomeOf)).toEqual(['finished', 'needs_answer']);
});

test('a diagram that Mermaid would refuse is written, with the settings that it needs', () => {
  const { status, stdout, stderr } = folderWith({ 'a.yaml': chainOfLoops(1000) }).run('graph a.yaml --format mermaid');
  expect(status).toBe(0);
  expect(stderr).toContain(`set maxEdges to ${stdout.match(/->/g).length} and maxTextSize to ${stdout.length} `);
});

test('graph draws a file with errors, and exits 1', () => {
  expect(folderWith(FILES).run('graph bad.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('UNBOUNDED LOOP'),
  });
});

test('simulate reads a comma within a route', () => {
  const { run } = folderWith({ 'a.yaml': edit(edit(BOUNDED, 'redo]', '"a,b"]'), 'redo"', 'a,b"') });
  expect(JSON.parse(run('simulate a.yaml --answers a\\,b,ok --format json').stdout)).toEqual({
    outcome: 'finished',
    steps: [
      { nodes: ['write'] },
      { nodes: ['check'], answer: 'a,b', count: 1 },
      { nodes: ['mend'] },
      { nodes: ['check'], answer: 'ok', count: 2 },
      { nodes: ['finalize'] },
    ],
  });
});

test('a closed pipe gets one line', async () => {
  const child = spawn(process.execPath, [CLI, 'compile', folderWith({ 'a.yaml': chainOfLoops(1000) }).path('a.yaml')]);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([status, stderr.join('')]).toEqual([2, 'pattern-yaml: cannot write to standard output: broken pipe\n']);
});

test.skipIf(!existsSync('/dev/full'))('a full disk gets one line', () => {
  const { run } = folderWith(FILES);
  const full = openSync('/dev/full', 'w');
  expect(run('compile ok.yaml', { stdio: ['ignore', full, 'pipe'] })).toMatchObject({
    status: 2,
    stderr: 'pattern-yaml: cannot write to standard output: no space left on device\n',
  });
  closeSync(full);
});
