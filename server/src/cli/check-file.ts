import { statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { InputError } from '../api/errors';
import { encode } from '../host/encoding';
import { parseIfPattern, selectionOf } from '../host/source-file';
import { withSafeFixes } from '../library/check';
import { readText, STANDARD_INPUT } from './read';
import { type Details, type FileResult, resultOf } from './reports/result';
import { checkedFile, settingsOf } from './source';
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
  const fileSettings = await settingsOf(path);
  const { settings } = fileSettings;
  const selection = isNamed ? 'always' : selectionOf(path, fileSettings, path === STANDARD_INPUT);
  if (selection === 'never') return undefined;

  const decoded = await readText(path);
  const document = parseIfPattern(decoded.text, selection);
  const isFilter = fix && path === STANDARD_INPUT;
  // An editor replaces its text with what `--fix -` prints, so text that cannot be mended is printed as it came.
  if (isFilter && !(document && decoded.isLossless)) print(decoded.bytes);
  if (!document) return undefined;

  const original = checkedFile(path, decoded, document, settings);
  if (!fix) return resultOf(original, original.reported, details);

  const { file, fixed } = withSafeFixes(original);
  const bytes = encode(file.analysis.document.text, decoded.bom);
  if (isFilter) print(bytes);
  else if (fixed > 0) await save(path, bytes);
  return resultOf(file, file.reported, { ...details, fixed });
}

async function save(path: string, content: Uint8Array): Promise<void> {
  if (!statSync(path).isFile())
    throw new InputError(
      t('cannot save the fixes: {path} is not a file. Pass the text as -, and it is printed.', { path }),
    );
  await writeWhole(path, content);
}
