import { t } from '@vscode/l10n';
import { schemaAt } from '../../model/schema';
import type { Path } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { intendedKey, keyFix } from '../fixes/intended-key';
import { ineffectiveLimits, LOOP_SETTINGS } from '../fixes/misplaced-keys';
import { asWritten, key } from '../place';
import type { Fix, Rule } from '../rule';

export const unknownKey: Rule = {
  code: 'UNKNOWN_KEY',
  severity: 'warning',
  mayFixAutomatically: true,
  manual: () => ({
    what: t('A key is not part of the language as we know it.'),
    why: t(
      'Most often it is a slip, and the setting that you meant is not in force. The runtime does have keys that we do not know, so this is only a warning and the key is kept in the IR.',
    ),
    fix: t('Correct the spelling. Start a key of your own with `x-`.'),
    example: `
 defaults:
-  max_total_tool_call: 20
+  max_total_tool_calls: 20`,
  }),
  *check(context) {
    let mends: Map<string, Fix> | undefined;
    const limitFix = (path: Path): Fix | undefined => {
      mends ??= new Map(ineffectiveLimits(context).map((limit) => [limit.path.join(), limit.mend]));
      return mends.get(path.join());
    };
    for (const { kind, path } of context.pattern.issues) {
      const written = String(path.at(-1));
      if (kind !== 'unknown-key' || LOOP_SETTINGS.includes(written)) continue;
      const meant = intendedKey(context, path);
      const home = Object.entries(schemaAt(path.slice(0, -1))?.properties ?? {}).find(
        ([, { properties }]) => properties && Object.hasOwn(properties, written),
      );
      const advice = home
        ? t('It belongs under {parent}.', { parent: quoted(home[0]) })
        : suggestion(written, meant) || t("Start a key of your own with 'x-'.");
      yield {
        at: asWritten(key(path)),
        message: sentences(
          t('The key {key} is not known here and may have no effect.', { key: quoted(written) }),
          advice,
        ),
        fixes: () => [limitFix(path) ?? keyFix(context, path)],
      };
    }
  },
};
