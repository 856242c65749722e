import { closest } from 'fastest-levenshtein';
import { nearest } from '../model/nearest';
import { quoted } from '../model/wording';
import { RULES } from './all-rules';
import { hint } from './hints';
import type { Severity } from './rule';

export type Level = Severity | 'off';

export interface Settings {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly rules: Readonly<Record<string, Level>>;
  readonly recursionLimit: number;
}

export const DEFAULT_SETTINGS: Settings = { include: [], exclude: [], rules: {}, recursionLimit: 10_000 };
export const LEVELS: readonly Level[] = ['error', 'warning', 'info', 'off'];

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function faultOf(key: string, value: unknown): string | undefined {
  switch (key) {
    case 'include':
    case 'exclude':
      return Array.isArray(value) && value.every((glob) => typeof glob === 'string' && glob !== '')
        ? undefined
        : `${key} must be a list of glob patterns, such as ["flows/**/*.yaml"].`;
    case 'recursionLimit':
      return Number.isInteger(value) && Number(value) >= 1
        ? undefined
        : 'recursionLimit must be a whole number, 1 or more.';
    case 'rules':
      return isObject(value) ? undefined : 'rules must map codes of findings to levels.';
    case '$schema':
      return undefined;
    default:
      return `${quoted(key)} is not a setting.${hint(key, nearest(key, Object.keys(DEFAULT_SETTINGS)))}`;
  }
}

function faultOfRule([code, level]: [string, unknown]): string | undefined {
  const codes = RULES.map((rule) => rule.code);
  if (!codes.includes(code))
    return `rules: ${quoted(code)} is not the code of a finding.${hint(code, nearest(code, codes) ?? closest(code.toUpperCase(), codes))}`;
  return LEVELS.includes(level as Level)
    ? undefined
    : `rules.${code} must be one of ${LEVELS.join(', ')}, not ${JSON.stringify(level)}.`;
}

/** The settings and levels that are valid, and what is wrong with the others. */
export function readSettings(data: unknown): { settings: Partial<Settings>; fault?: string } {
  if (!isObject(data)) return { settings: {}, fault: 'the settings must be a JSON object.' };
  const faults: string[] = [];
  const validIn = (map: object, faultIn: (entry: [string, unknown]) => string | undefined): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(map).filter((entry) => {
        const fault = faultIn(entry);
        if (fault) faults.push(fault);
        return !fault;
      }),
    );
  const { $schema: _schema, ...settings } = validIn(data, ([key, value]) => faultOf(key, value));
  if (settings.rules) settings.rules = validIn(settings.rules, faultOfRule);
  return { settings, fault: faults.join(' ') || undefined };
}
