import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { t } from '@vscode/l10n';
import picomatch from 'picomatch';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../analysis/settings';
import { decode, encodingFault } from './encoding';
import { causeOf } from './errors';

export const CONFIG_NAME = '.pattern-yaml.json';

/** Settings, and the folder that their globs start from. */
export interface SettingsSource {
  readonly folder: string;
  readonly settings: Partial<Settings>;
  /** Names the file and what is wrong with it. */
  readonly fault?: string;
}

function readConfig(path: string): SettingsSource {
  const folder = dirname(path);
  try {
    const decoded = decode(readFileSync(path));
    if (!decoded.isLossless) return { folder, settings: {}, fault: `${path}: ${encodingFault(decoded)}` };
    const { settings, fault } = readSettings(JSON.parse(decoded.text));
    return { folder, settings, fault: fault && `${path}: ${fault}` };
  } catch (error) {
    return {
      folder,
      settings: {},
      fault:
        error instanceof SyntaxError
          ? t('{path}: not valid JSON: {cause}', { path, cause: causeOf(error) })
          : `${path}: ${causeOf(error)}`,
    };
  }
}

function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // A folder that cannot be entered holds no settings that could apply.
    return false;
  }
}

/** The nearest settings file at or above a folder. `known` spares repeated looks. */
export function nearestConfig(
  folder: string,
  known = new Map<string, SettingsSource | undefined>(),
): SettingsSource | undefined {
  if (known.has(folder)) return known.get(folder);
  const path = join(folder, CONFIG_NAME);
  const found = exists(path)
    ? readConfig(path)
    : dirname(folder) === folder
      ? undefined
      : nearestConfig(dirname(folder), known);
  known.set(folder, found);
  return found;
}

export interface FileSettings {
  readonly settings: Settings;
  readonly included: boolean;
  readonly excluded: boolean;
}

/** Later sources win: key by key, and in `rules` code by code. */
export function settingsFor(path: string | undefined, sources: readonly (SettingsSource | undefined)[]): FileSettings {
  const given = sources.map((source) => source?.settings);
  const rules: Settings['rules'] = Object.assign({}, ...given.map((some) => some?.rules));
  const settings: Settings = Object.assign({}, DEFAULT_SETTINGS, ...given, { rules });
  const matches = (key: 'include' | 'exclude'): boolean => {
    const source = sources.findLast((candidate) => candidate?.settings[key]);
    if (!source || path === undefined || settings[key].length === 0) return false;
    const name = relative(source.folder, path).split(sep).join('/').normalize();
    // As in .gitignore: a glob without a slash applies at any depth, a folder stands for all in it, and the last match decides.
    const last = settings[key].findLast((written) => {
      const glob = written.normalize().replace(/^!|\/$/g, '');
      const rooted = glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`;
      const inFolder = `${rooted}/**${key === 'include' ? '/*.{yaml,yml}' : ''}`;
      return rooted !== '' && picomatch.isMatch(name, [rooted, inFolder], { dot: true, nonegate: true });
    });
    return last !== undefined && !last.startsWith('!');
  };
  return { settings, included: matches('include'), excluded: matches('exclude') };
}
