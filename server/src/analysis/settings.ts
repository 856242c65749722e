import { t } from '@vscode/l10n';
import type { ErrorObject } from 'ajv';
import type { Severity } from '../api/results';
import { settings as validateSettings } from '../model/generated/validators';
import { nearest } from '../model/nearest';
import { nearestCode } from '../rules/all-rules';
import type { Limits } from '../rules/rule';
import { quoted } from '../wording/names';
import { sentences } from '../wording/sentences';
import { suggestion } from '../wording/suggestion';

export type Level = Severity | 'off';

export interface Settings extends Limits {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly rules: Readonly<Record<string, Level>>;
}

export const DEFAULT_SETTINGS: Settings = {
  include: [],
  exclude: [],
  rules: {},
  recursionLimit: 10_000,
  maxModelCalls: null,
  maxCost: null,
};

/** Where a fault is, as a setting and perhaps a code under `rules`, and what it is. */
function describe(
  { keyword, instancePath, params }: ErrorObject,
  rules: Record<string, unknown>,
): { key: string; code?: string; message: string } {
  if (keyword === 'additionalProperties') {
    const key: string = params.additionalProperty;
    return {
      key,
      message: sentences(
        t('{key} is not a setting.', { key: quoted(key) }),
        suggestion(key, nearest(key, Object.keys(DEFAULT_SETTINGS))),
      ),
    };
  }
  const [, key, member] = instancePath.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (keyword === 'propertyNames') {
    const code: string = params.propertyName;
    return {
      key,
      code,
      message: sentences(
        t('rules: {code} is not the code of a finding.', { code: quoted(code) }),
        suggestion(code, nearestCode(code)),
      ),
    };
  }
  if (key === 'rules' && member !== undefined) {
    const facts = { code: member, levels: params.allowedValues.join(', '), found: JSON.stringify(rules[member]) };
    return { key, code: member, message: t('rules.{code} must be one of {levels}, not {found}.', facts) };
  }
  if (key === 'rules') return { key, message: t('rules must map codes of findings to levels.') };
  if (key === 'include' || key === 'exclude')
    return { key, message: t('{key} must be a list of glob patterns, such as ["flows/**/*.yaml"].', { key }) };
  if (key === 'maxCost') return { key, message: t('{key} must be a number, 0 or more.', { key }) };
  return { key, message: t('{key} must be a whole number, 1 or more.', { key }) };
}

/** The settings and levels that fit schemas/config.schema.json, and what is wrong with the others. */
export function readSettings(data: unknown): { settings: Partial<Settings>; fault?: string } {
  const errors = validateSettings(data) ? [] : (validateSettings.errors ?? []);
  if (errors.some(({ keyword, instancePath }) => keyword === 'type' && instancePath === ''))
    return { settings: {}, fault: t('The settings must be a JSON object.') };
  const { $schema: _schema, ...settings } = structuredClone(data) as Record<string, unknown>;
  const rules = settings.rules as Record<string, unknown>;
  // AJV reports a wrong code twice: as a value that is not listed, and as a bad name.
  const faults = errors
    .filter(({ propertyName, instancePath }) => propertyName === undefined && instancePath !== '/$schema')
    .map((error) => describe(error, rules));
  for (const { key, code } of faults) {
    if (code === undefined) delete settings[key];
    else delete rules[code];
  }
  return { settings, fault: [...new Set(faults.map(({ message }) => message))].join(' ') || undefined };
}
