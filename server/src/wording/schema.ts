import { t, t as translated } from '@vscode/l10n';
import { allows, allowsNumbers, type Schema } from '../model/schema';
import { figure } from './quantity';

/** The schema's descriptions are extracted into the bundle of messages too. */
export function descriptionOf({ description }: Schema): string {
  return translated(description);
}

/** What a place takes, as a noun phrase: `a list`, `a whole number, 1 or more`. */
export function expectation(schema: Schema): string {
  if (schema.enum) return t('one of {values}', { values: schema.enum.join(', ') });
  if (allowsNumbers(schema)) {
    const isWhole = allows(schema, 'integer');
    const least = schema.minimum ?? 0;
    if (schema.maximum === undefined)
      return isWhole ? t('a whole number, {least} or more', { least }) : t('a number, {least} or more', { least });
    const most = figure(schema.maximum);
    return isWhole
      ? t('a whole number from {least} to {most}', { least, most })
      : t('a number from {least} to {most}', { least, most });
  }
  if (allows(schema, 'array')) return t('a list');
  if (allows(schema, 'object')) return t('a map of keys and values');
  return allows(schema, 'string') ? t('text') : t('true or false');
}
