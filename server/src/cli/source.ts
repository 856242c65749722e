import { dirname, resolve } from 'node:path';
import { t } from '@vscode/l10n';
import { Analysis } from '../analysis/analysis';
import type { Settings } from '../analysis/settings';
import { type FileSettings, nearestConfig, type SettingsSource, settingsFor } from '../host/config';
import { type Decoded, encodingFault } from '../host/encoding';
import { causeOf } from '../host/errors';
import { parseDocument, type YamlDocument } from '../syntax/document';
import { Failure } from './failure';
import { readText, STANDARD_INPUT } from './read';

const configs = new Map<string, SettingsSource | undefined>();

export function shownPath(path: string): string {
  return path === STANDARD_INPUT ? '<stdin>' : path;
}

export function settingsOf(path: string): FileSettings {
  const absolute = resolve(path);
  const config = nearestConfig(dirname(absolute), configs);
  if (config?.fault) throw new Failure(config.fault);
  return settingsFor(path === STANDARD_INPUT ? undefined : absolute, [config]);
}

/** A check that did not finish must not look like one that passed. */
export function fullyChecked(path: string, analysis: Analysis): Analysis {
  const [failure] = analysis.failures;
  if (failure)
    throw new Failure(
      t('cannot check {path}: internal error in the rule {code}: {cause}', {
        path: shownPath(path),
        code: failure.code,
        cause: causeOf(failure.error),
      }),
    );
  return analysis;
}

/** Refuses a file whose bytes are not all text. */
export function analyse(path: string, decoded: Decoded, document: YamlDocument, settings: Settings): Analysis {
  if (!decoded.isLossless)
    throw new Failure(t('cannot read {path}: {cause}', { path: shownPath(path), cause: encodingFault(decoded) }));
  const options = { limits: settings, followsBom: decoded.bom !== null };
  return fullyChecked(path, new Analysis(document, options));
}

export async function loadPattern(path: string): Promise<{ analysis: Analysis; settings: Settings }> {
  const decoded = await readText(path);
  const { settings } = settingsOf(path);
  return { analysis: analyse(path, decoded, parseDocument(decoded.text), settings), settings };
}
