import { t } from '@vscode/l10n';
import type { Settings } from '../analysis/settings';
import { InputError } from '../api/errors';
import { ConfigFinder, type FileSettings, settingsFor } from '../host/config';
import { type Decoded, encodingFault } from '../host/encoding';
import { NO_PATH, PatternFile } from '../library/pattern-file';
import { DISK, uriOfPath } from '../node/disk';
import { parseDocument, type YamlDocument } from '../syntax/document';
import { readText, STANDARD_INPUT } from './read';

const configs = new ConfigFinder(DISK);

export function shownPath(path: string): string {
  return path === STANDARD_INPUT ? NO_PATH : path;
}

/** Standard input has the settings of the working folder. */
export async function settingsOf(path: string): Promise<FileSettings> {
  const file = uriOfPath(path);
  const config = await configs.configFor(file);
  if (config?.fault) throw new InputError(config.fault);
  return settingsFor(path === STANDARD_INPUT ? undefined : file, [config]);
}

/** Refuses a file whose bytes are not all text. */
export function checkedFile(path: string, decoded: Decoded, document: YamlDocument, settings: Settings): PatternFile {
  if (!decoded.isLossless)
    throw new InputError(t('cannot read {path}: {cause}', { path: shownPath(path), cause: encodingFault(decoded) }));
  return PatternFile.checked(shownPath(path), document, settings, decoded.bom !== null);
}

export async function loadPattern(path: string): Promise<PatternFile> {
  const decoded = await readText(path);
  const { settings } = await settingsOf(path);
  return checkedFile(path, decoded, parseDocument(decoded.text), settings);
}
