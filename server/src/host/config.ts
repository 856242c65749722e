import { t } from '@vscode/l10n';
import { type URI, Utils } from 'vscode-uri';
import { DEFAULT_SETTINGS, readSettings, type Settings } from '../analysis/settings';
import { messageOf } from './errors';
import type { Files } from './files';
import { isMatched } from './globs';
import { pathFrom, shownName } from './uris';

export const CONFIG_NAME = '.pattern-yaml.json';

/** Settings, and the folder that their globs start from. */
export interface SettingsSource {
  readonly folder: URI | undefined;
  readonly settings: Partial<Settings>;
  /** Names the file and what is wrong with it. */
  readonly fault?: string;
}

/** Finds settings files. It looks into each folder once, so a new one is needed to see a change. */
export class ConfigFinder {
  private readonly known = new Map<string, Promise<SettingsSource | undefined>>();

  constructor(private readonly files: Files) {}

  /** The nearest settings file in the folders above a file. */
  configFor(file: URI): Promise<SettingsSource | undefined> {
    const folder = Utils.dirname(file);
    if (folder.path === file.path) return Promise.resolve(undefined);
    const key = folder.toString();
    const found = this.known.get(key) ?? this.lookInto(folder);
    this.known.set(key, found);
    return found;
  }

  private async lookInto(folder: URI): Promise<SettingsSource | undefined> {
    const file = Utils.joinPath(folder, CONFIG_NAME);
    if (!(await this.files.stat(file))) return this.configFor(folder);
    const path = shownName(file);
    try {
      const { decode, encodingFault } = await import('./encoding');
      const decoded = decode(await this.files.read(file));
      const { settings, fault } = decoded.isLossless
        ? readSettings(JSON.parse(decoded.text))
        : { settings: {}, fault: encodingFault(decoded) };
      return { folder, settings, fault: fault && `${path}: ${fault}` };
    } catch (error) {
      const cause = messageOf(error);
      const fault =
        error instanceof SyntaxError ? t('{path}: not valid JSON: {cause}', { path, cause }) : `${path}: ${cause}`;
      return { folder, settings: {}, fault };
    }
  }
}

export interface FileSettings {
  readonly settings: Settings;
  readonly included: boolean;
  readonly excluded: boolean;
}

/** Later sources win: key by key, and in `rules` code by code. */
export function settingsFor(file: URI | undefined, sources: readonly (SettingsSource | undefined)[]): FileSettings {
  const given = sources.map((source) => source?.settings);
  const rules: Settings['rules'] = Object.assign({}, ...given.map((some) => some?.rules));
  const settings: Settings = Object.assign({}, DEFAULT_SETTINGS, ...given, { rules });
  const matches = (key: 'include' | 'exclude'): boolean => {
    const folder = sources.findLast((source) => source?.settings[key])?.folder;
    const path = folder && file && pathFrom(folder, file);
    return path ? isMatched(settings[key], path, key === 'include') : false;
  };
  return { settings, included: matches('include'), excluded: matches('exclude') };
}
