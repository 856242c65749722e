import { t } from '@vscode/l10n';
import { type Schema, schemaAt } from '../../model/schema';
import { remove } from '../../syntax/patch/change';
import { type Path, type Value, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { descriptionOf, expectation } from '../../wording/schema';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { meantValues, valueFixes } from '../fixes/bad-values';
import { fix } from '../fixes/builders';
import { missingKeyFixes } from '../fixes/missing-keys';
import { asWritten, key, value } from '../place';
import type { Problem, Rule, RuleContext } from '../rule';

export const schemaViolation: Rule = {
  code: 'SCHEMA_VIOLATION',
  severity: 'error',
  mayFixAutomatically: true,
  manual: () => ({
    what: t('A required key is missing, or a value has the wrong type or is out of range.'),
    why: t('The runtime refuses the file or fails on the value in mid-run.'),
    fix: t('Add the key or correct the value. Fix-all unquotes numbers.'),
    example: `
-version: "1"
+version: 1`,
  }),
  *check(context) {
    const { pattern, document } = context;
    for (const issue of pattern.issues) {
      const { path } = issue;
      if (issue.kind === 'bad-value') {
        yield badValue(context, path, valueAt(path.length === 0 ? document.value : pattern.data, path), issue.keyword);
      } else if (issue.kind === 'missing-key' && !pattern.isInDamagedText(issue.key)) {
        const missing = [...path, issue.key];
        const schema = schemaAt(missing);
        const purpose =
          schema &&
          descriptionOf(schema)
            .replace(/(?<=\.) .*/, '')
            .replaceAll('`', '');
        yield {
          at: asWritten(key(path)),
          message: sentences(
            t('{place} needs the key {key}.', { place: nameOf(path), key: quoted(issue.key) }),
            purpose,
          ),
          fixes: () => missingKeyFixes(context, missing),
        };
      }
    }
  },
};

/** The subject of a sentence about this place. */
function nameOf(path: Path): string {
  if (path.length === 0) return t('A pattern');
  if (typeof path.at(-1) === 'string') return quoted(String(path.at(-1)));
  if (path.length > 2) return t('Each item of {key}', { key: quoted(String(path.at(-2))) });
  return path[0] === 'nodes' ? t('A node') : path[0] === 'edges' ? t('An edge') : t('A parallel group');
}

function mismatch(path: Path, schema: Schema, found: Value | undefined): string {
  if (path.length === 0 && found === null)
    return t('The file holds no pattern yet. Start from a template, with New Pattern or pattern-yaml new.');
  const facts = { place: nameOf(path), expected: expectation(schema) };
  if (found === null || found === '') return t('{place} must be {expected}, but it is empty.', facts);
  if (typeof found === 'string')
    return t('{place} must be {expected}, but it is the text {found}.', { ...facts, found: quoted(found) });
  if (Array.isArray(found)) return t('{place} must be {expected}, but it is a list.', facts);
  if (typeof found === 'object') return t('{place} must be {expected}, but it is a map.', facts);
  return t('{place} must be {expected}, but it is {found}.', { ...facts, found: String(found) });
}

function badValue(context: RuleContext, path: Path, found: Value | undefined, keyword: string): Problem {
  const schema = schemaAt(path) ?? { description: '' };
  const at = asWritten(value(path));
  if (keyword === 'uniqueItems') {
    return {
      at,
      message: t('The route {route} is listed twice. Remove one.', { route: quoted(String(found)) }),
      fixes: () => [fix('remove-route', t('Remove this one'), remove(path))],
    };
  }
  if (keyword === 'minItems' || keyword === 'maxItems') {
    const facts = {
      place: nameOf(path),
      least: schema.minItems ?? 0,
      most: schema.maxItems ?? 0,
      count: Array.isArray(found) ? found.length : 0,
    };
    return {
      at,
      message: schema.maxItems
        ? t('{place} must have {least} to {most} items, and has {count}.', facts)
        : t('{place} must have at least one item, and has {count}.', facts),
    };
  }
  const meant: string | undefined = meantValues(schema, found)[0];
  const advice =
    typeof found === 'string' &&
    (/^\w+:\S/.test(found) ? t('A key needs a space after its colon.') : suggestion(found, meant));
  return {
    at,
    message: sentences(mismatch(path, schema, found), advice),
    fixes: () => valueFixes(context, path, schema, found),
  };
}
