import { resolve } from 'node:path';
import { encode } from '../../host/encoding';
import { causeOf } from '../../host/errors';
import { hasPatternName, looksLikePattern } from '../../model/recognise';
import { fixAll } from '../../rules/fixing';
import { reported } from '../../rules/report';
import { parseDocument, type YamlDocument } from '../../syntax/document';
import { readArguments } from '../arguments';
import { filesUnder, isFolder } from '../discovery';
import { EXIT, type ExitCode, Failure } from '../failure';
import { obeyInterrupts } from '../interrupts';
import { readText, STANDARD_INPUT } from '../read';
import { githubReport } from '../reports/github';
import { jsonReport } from '../reports/json';
import { type FileResult, resultOf, type Unchecked } from '../reports/result';
import { sarifReport } from '../reports/sarif';
import { textReport } from '../reports/text';
import { analyse, fullyChecked, settingsOf, shownPath } from '../source';
import { complain, Progress, painterFor } from '../terminal';
import { print, writeWhole } from '../write';

const REPORTS = { text: textReport, json: jsonReport, sarif: sarifReport, github: githubReport };

interface Candidate {
  readonly path: string;
  /** Checked whatever it holds. */
  readonly isPattern: boolean;
}

/** Undefined for a file that is not a pattern. */
async function check({ path, isPattern }: Candidate, fix: boolean): Promise<FileResult | undefined> {
  const { settings, included, excluded } = settingsOf(path);
  const isNamed = isPattern || included || hasPatternName(path);
  // A compiled IR has the same keys as a pattern, so JSON is never recognised by its content.
  if (!isPattern && (excluded || (!isNamed && path !== STANDARD_INPUT && !/\.ya?ml$/i.test(path)))) return undefined;

  const decoded = await readText(path);
  let document: YamlDocument | undefined;
  const parse = (): YamlDocument => {
    document ??= parseDocument(decoded.text);
    return document;
  };
  const isFilter = fix && path === STANDARD_INPUT;
  const isChecked = isNamed || looksLikePattern(decoded.text, parse);
  // What a filter prints replaces the file, so text that it cannot mend goes through as it came.
  if (isFilter && !(isChecked && decoded.isLossless)) print(decoded.bytes);
  if (!isChecked) return undefined;

  const original = analyse(path, decoded, parse(), settings);
  const { analysis, applied } = fix ? fixAll(original, settings.rules) : { analysis: original, applied: 0 };
  fullyChecked(path, analysis);
  if (isFilter) print(encode(analysis.document.text, decoded.bom));
  else if (applied > 0) await writeWhole(path, encode(analysis.document.text, decoded.bom));
  return resultOf(shownPath(path), analysis, reported(analysis, settings.rules), fix ? applied : undefined);
}

export async function run(args: string[]): Promise<ExitCode> {
  const { options, paths: named } = readArguments(args, {
    fix: 'flag',
    strict: 'flag',
    detect: 'flag',
    format: ['text', 'json', 'sarif', 'github'],
  });
  const paths = named.length > 0 ? named : ['.'];
  const unchecked: Unchecked[] = [];
  const giveUpOn = (path: string, message: string): void => {
    // One bad settings file is the cause for every file under it.
    if (unchecked.some((other) => other.message === message)) return;
    unchecked.push({ path: shownPath(path), message });
    complain(message);
  };

  const candidates = new Map<string, Candidate>();
  for (const path of paths) {
    const found = isFolder(path)
      ? filesUnder(path, giveUpOn).map((file) => ({ path: file, isPattern: false }))
      : [{ path, isPattern: !options.detect }];
    for (const candidate of found) {
      if (candidate.isPattern || !candidates.has(resolve(candidate.path)))
        candidates.set(resolve(candidate.path), candidate);
    }
  }

  const files: FileResult[] = [];
  const progress = new Progress(candidates.size);
  for (const [done, candidate] of [...candidates.values()].entries()) {
    progress.update(done);
    try {
      const result = await check(candidate, options.fix);
      if (result) files.push(result);
    } catch (error) {
      progress.clear();
      giveUpOn(
        candidate.path,
        error instanceof Failure ? error.message : `cannot check ${candidate.path}: internal error: ${causeOf(error)}`,
      );
    }
    await obeyInterrupts();
  }
  progress.clear();

  // With `--fix -`, standard output carries the fixed text.
  const stream = options.fix && paths.includes(STANDARD_INPUT) ? process.stderr : process.stdout;
  const report = REPORTS[options.format]({ files, unchecked }, painterFor(stream));
  if (stream === process.stdout) print(report);
  else stream.write(report);
  if (unchecked.length > 0) return EXIT.failure;
  if (files.length === 0 && !options.detect) {
    throw new Failure(
      `no pattern found in ${paths.join(', ')}. Name the file *.pattern.yaml, list it under "include" in .pattern-yaml.json, or pass it by name.`,
    );
  }
  return files.some(({ valid, counts }) => !valid || (options.strict && counts.warning > 0)) ? EXIT.errors : EXIT.fine;
}
