import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { widthOf } from '../../server/src/output/columns';
import { folderWith } from '../support/cli';
import { BOUNDED, example, UNBOUNDED } from '../support/engine';
import { startServer } from '../support/lsp';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const HANGUL = /[가-힣]/;
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

describe.each([
  ['l10n/bundle.l10n.json', 'l10n/bundle.l10n.ko.json'],
  ['package.nls.json', 'package.nls.ko.json'],
])('%s', (englishPath, koreanPath) => {
  const [english, korean] = [readJson(englishPath), readJson(koreanPath)];
  const failing = (isWrong) => Object.keys(korean).filter((key) => isWrong(korean[key], english[key] ?? ''));

  test('has no missing, stale or unused entry', () =>
    expect(Object.keys(korean).sort()).toEqual(Object.keys(english).sort()));
  test('has the same placeholders in Korean', () =>
    expect(failing((text, source) => `${placeholders(text)}` !== `${placeholders(source)}`)).toEqual([]));
  test('has no words left untranslated', () =>
    expect(
      failing(
        (text, source) =>
          !HANGUL.test(text) &&
          / [a-z]{3,}|[a-z]{3,} /.test(source.replace(/\{\w+\}/g, '')) &&
          source !== '{others} and {last}',
      ),
    ).toEqual([]));
  test('has no particle that depends on the name before it', () =>
    expect(
      failing((text) =>
        /\w\}['"`*)]*(?:[은는이가을를과와로나라여야며랑]|으로|이[나라어여며랑])(?![가-힣])|\w\}['"`*)]*(?:으?로[는도서]|이?[어여]야|이?라[는고면])/.test(
          text,
        ),
      ),
    ).toEqual([]));
});

test('the manifest uses each of its texts, and its pages are there in both languages', () => {
  const used = readFileSync('package.json', 'utf8').match(/(?<="%)[\w.]+(?=%")/g);
  expect(used.sort()).toEqual(Object.keys(readJson('package.nls.json')).sort());
  const files = ['package.nls.json', 'package.nls.ko.json'].flatMap((path) =>
    Object.values(readJson(path)).filter((text) => /^\S+\.(?:md|json)$/.test(text)),
  );
  expect([files.length, files.filter((path) => !existsSync(path))]).toEqual([10, []]);
});

describe('the command line', () => {
  const KOREAN = { ...process.env, LC_ALL: 'ko_KR.UTF-8' };
  const run = (args, env = process.env) => {
    const { stdout, stderr } = folderWith({ 'a.yaml': UNBOUNDED, 'b.yaml': BOUNDED }).run(args, { env });
    return stdout + stderr;
  };

  test.each([
    ['validate a.yaml', KOREAN, true],
    ['validate a.yaml --lang en', KOREAN, false],
    ['--lang=ko validate a.yaml', undefined, true],
    ['--lang ko validate --help', undefined, true],
    ['validate --stict', KOREAN, true],
    ['validate a.yaml --lang kr', KOREAN, true],
    ['validate a.yaml --format json', KOREAN, false],
    ['validate a.yaml --format sarif', KOREAN, false],
    ['validate a.yaml --format github', KOREAN, false],
    ['validate a.yaml --format json --lang ko', undefined, true],
    ['validate a.yaml', { ...process.env, LC_ALL: 'kok_IN.UTF-8' }, false],
  ])('%s (%#)', (args, env, isKorean) => expect(HANGUL.test(run(args, env))).toBe(isKorean));

  test.each(['ir', 'langgraph-js', 'langgraph-ts', 'langgraph-py'])('compiles to the same %s', (target) =>
    expect(run(`compile b.yaml --target ${target} --lang ko`)).toBe(run(`compile b.yaml --target ${target}`)),
  );

  test('lines its columns up', () => {
    const { stdout } = folderWith({ 'a.yaml': example('nested-judges') }).run('simulate a.yaml --worst --lang ko');
    const starts = stdout
      .split('\n')
      .flatMap((line) => /^(.*?)(?:→|다음)/.exec(line)?.[1] ?? [])
      .map(widthOf);
    expect([starts.length, new Set(starts).size]).toEqual([9, 1]);
  });
});

test("the server takes the client's locale, for findings, hovers and the pages that they link to", async () => {
  const capabilities = {
    textDocument: { publishDiagnostics: { codeDescriptionSupport: true }, hover: { contentFormat: ['markdown'] } },
  };
  const file = (await startServer({ locale: 'ko-KR', capabilities })).open(
    UNBOUNDED.replace('kind: llm', 'kind: llm\n    runner: {max_loops: 2}'),
  );
  const [{ message, codeDescription }] = await file.diagnostics();
  const hover = async (word) => (await file.ask('hover', word)).contents.value;
  const pages = [codeDescription.href, /<(file:.*)>/.exec(await hover('max_loo'))[1]].map((url) =>
    readFileSync(fileURLToPath(url), 'utf8'),
  );
  for (const text of [message, await hover('categ'), ...pages]) expect(text).toMatch(HANGUL);
});

test('English users load none of it', () => {
  const holders = readdirSync('dist').filter(
    (name) => /\.m?js$/.test(name) && /무한히|\\uBB34\\uD55C\\uD788/.test(readFileSync(`dist/${name}`, 'utf8')),
  );
  const importers = readdirSync('dist').filter(
    (name) =>
      name.endsWith('.mjs') &&
      new RegExp(`(?:from|import) ?"./${holders[0]}"`).test(readFileSync(`dist/${name}`, 'utf8')),
  );
  expect([holders, importers]).toEqual([[expect.stringMatching(/^bundle\.l10n\.ko/)], []]);
});
