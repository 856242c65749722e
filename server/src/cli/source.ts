import { dirname, resolve } from 'node:path';
import { type FileSettings, nearestConfig, type SettingsSource, settingsFor } from '../host/config';
import { causeOf } from '../host/errors';
import { Analysis } from '../rules/analysis';
import type { Settings } from '../rules/settings';
import { parseDocument } from '../syntax/document';
import { Failure } from './failure';
import { readText, STANDARD_INPUT } from './files';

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
      `cannot check ${shownPath(path)}: internal error in the rule ${failure.code}: ${causeOf(failure.error)}`,
    );
  return analysis;
}

export async function loadPattern(path: string): Promise<{ analysis: Analysis; settings: Settings }> {
  const { text, fault } = await readText(path);
  if (fault) throw new Failure(`cannot read ${shownPath(path)}: ${fault}`);
  const { settings } = settingsOf(path);
  return {
    analysis: fullyChecked(path, new Analysis(parseDocument(text), { recursionLimit: settings.recursionLimit })),
    settings,
  };
}
