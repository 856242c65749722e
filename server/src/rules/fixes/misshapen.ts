// How a value under one of our `x-` keys departs from its shape.
import { t } from '@vscode/l10n';
import { schemaAt } from '../../model/schema';
import type { ShapeIssue } from '../../model/shape';
import { type Path, valueAt } from '../../syntax/value';
import { listed, quoted } from '../../wording/names';
import { expectation } from '../../wording/schema';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { asWritten, key, value } from '../place';
import type { Fix, Problem, RuleContext } from '../rule';
import { valueFixes } from './bad-values';
import { choice, deleteKey, fix, likely, renameTo } from './builders';
import { intendedKey } from './intended-key';

/** Fixes for when nothing shows what was meant: give the key an `x-` prefix, or remove it. */
function lastResorts({ pattern }: RuleContext, path: Path): Fix[] {
  const name = path.at(-1);
  if (typeof name !== 'string' || name.startsWith('x-')) return [];
  return [
    renameTo(path, `x-${name}`),
    fix('remove-key', t('Remove this {key}', { key: name }), deleteKey(pattern, path)),
  ].map(choice);
}

/** A problem for each issue in the value at `at`. `consequence` is the sentence that starts each message. */
export function misshapen(
  context: RuleContext,
  at: Path,
  issues: readonly ShapeIssue[],
  consequence: string,
): Problem[] {
  const meantKeys = issues.map(({ kind, path }) => kind === 'unknown-key' && intendedKey(context, [...at, ...path]));
  return issues.flatMap((issue): Problem[] => {
    const path = [...at, ...issue.path];
    const part = String(path.at(-1));
    if (issue.kind === 'missing-key') {
      const message = sentences(consequence, t('It needs the key {key}.', { key: quoted(issue.key) }));
      return meantKeys.includes(issue.key) ? [] : [{ at: asWritten(key(path)), message }];
    }
    const schema = schemaAt(path);
    if (schema) {
      const facts = { part, expected: expectation(schema) };
      const fault =
        issue.path.length === 0 || typeof path.at(-1) === 'number'
          ? t('The marked value must be {expected}.', facts)
          : t('{part} must be {expected}.', facts);
      // Fix-all leaves an `x-` key alone, as it may be the author's own.
      const fixes = (): Fix[] => [
        ...(issue.path.length === 0 ? [] : valueFixes(context, path, schema, valueAt(context.pattern.data, path))).map(
          (one) => (one.standing === 'choice' ? one : likely(one)),
        ),
        ...lastResorts(context, path),
      ];
      return [{ at: asWritten(value(path)), message: sentences(consequence, fault), fixes }];
    }
    const meant = intendedKey(context, path);
    const keys = listed(Object.keys(schemaAt(at)?.properties ?? {}));
    const fault = t('{key} is not one of {keys}.', { key: quoted(part), keys });
    return [
      {
        at: asWritten(key(path)),
        message: sentences(consequence, fault, suggestion(part, meant)),
        fixes: () => [meant !== undefined && likely(renameTo(path, meant)), ...lastResorts(context, path)],
      },
    ];
  });
}
