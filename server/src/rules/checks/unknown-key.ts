import { schemaAt } from '../../model/schema';
import { quoted } from '../../model/wording';
import { renameKey } from '../../syntax/patch/change';
import { fix, hint, preferred } from '../hints';
import { asWritten, key } from '../place';
import type { Rule } from '../rule';
import { keyMeant, LOOP_SETTINGS } from '../settings-astray';

export const unknownKey: Rule = {
  code: 'UNKNOWN_KEY',
  severity: 'warning',
  manual: {
    what: 'A key is not part of the language as we know it.',
    why: 'Most often it is a slip, and the setting that you meant is not in force. The runtime does have keys that we do not know, so this is only a warning and the key is kept in the IR.',
    fix: 'Correct the spelling. Start a key of your own with `x-`.',
    example: `
 defaults:
-  max_total_tool_call: 20
+  max_total_tool_calls: 20`,
  },
  *check(context) {
    for (const { kind, path } of context.pattern.issues) {
      const written = String(path.at(-1));
      if (kind !== 'unknown-key' || LOOP_SETTINGS.includes(written)) continue;
      const meant = keyMeant(context, path);
      const home = Object.entries(schemaAt(path.slice(0, -1))?.properties ?? {}).find(
        ([, { properties }]) => properties && Object.hasOwn(properties, written),
      );
      const advice = home
        ? ` It belongs under ${quoted(home[0])}.`
        : hint(written, meant) || " Start a key of your own with 'x-'.";
      yield {
        at: asWritten(key(path)),
        message: `The key ${quoted(written)} is not known here and may have no effect.${advice}`,
        fixes: () => [
          meant !== undefined &&
            preferred(fix(`Rename ${quoted(written)} to ${quoted(meant)}`, renameKey(path, meant))),
        ],
      };
    }
  },
};
