import { statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { reported } from '../analysis/report';
import { encode } from '../host/encoding';
import { parseIfPattern, selectionOf } from '../host/source-file';
import { fixAll } from '../repairs/fix-all';
import { Failure } from './failure';
import { readText, STANDARD_INPUT } from './read';
import { type Details, type FileResult, resultOf } from './reports/result';
import { analyse, fullyChecked, settingsOf, shownPath } from './source';
import { print, writeWhole } from './write';

export interface Candidate {
  readonly path: string;
  /** It was asked for by name, and is checked whatever it holds. */
  readonly isNamed: boolean;
}

export interface CheckOptions extends Details {
  readonly fix?: boolean;
}

/** Checks one file, and with `fix` mends it. Undefined for a file that is not a pattern. */
export async function checkFile(
  { path, isNamed }: Candidate,
  { fix, ...details }: CheckOptions,
): Promise<FileResult | undefined> {
  const fileSettings = settingsOf(path);
  const { settings } = fileSettings;
  const selection = isNamed ? 'always' : selectionOf(path, fileSettings, path === STANDARD_INPUT);
  if (selection === 'never') return undefined;

  const decoded = await readText(path);
  const document = parseIfPattern(decoded.text, selection);
  const isFilter = fix && path === STANDARD_INPUT;
  // What a filter prints replaces the file, so text that it cannot mend goes through as it came.
  if (isFilter && !(document && decoded.isLossless)) print(decoded.bytes);
  if (!document) return undefined;

  const original = analyse(path, decoded, document, settings);
  if (!fix) return resultOf(shownPath(path), original, reported(original, settings.rules), details);

  const { after: analysis, applied } = fixAll(original, (version) => reported(version, settings.rules));
  const fixed = encode(fullyChecked(path, analysis).document.text, decoded.bom);
  if (isFilter) print(fixed);
  else if (applied > 0) await save(path, fixed);
  return resultOf(shownPath(path), analysis, reported(analysis, settings.rules), { ...details, fixed: applied });
}

async function save(path: string, content: Buffer): Promise<void> {
  if (!statSync(path).isFile())
    throw new Failure(
      t('cannot save the fixes: {path} is not a file. Pass the text as -, and it is printed.', { path }),
    );
  await writeWhole(path, content);
}
