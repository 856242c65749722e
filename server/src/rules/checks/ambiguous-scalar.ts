import { t } from '@vscode/l10n';
import { schemaAt } from '../../model/schema';
import type { Edit } from '../../syntax/edits';
import { atSource, set } from '../../syntax/patch/change';
import { printFlow } from '../../syntax/patch/print';
import { styleOf } from '../../syntax/patch/style';
import { quoteScalar } from '../../syntax/patch/values';
import type { Ambiguous, Value } from '../../syntax/value';
import { shortened } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { automatic, fix } from '../fixes/builders';
import { asWritten, scalar } from '../place';
import type { Rule } from '../rule';

export const ambiguousScalar: Rule = {
  code: 'AMBIGUOUS_SCALAR',
  severity: 'warning',
  mayFixAutomatically: true,
  manual: () => ({
    what: t(
      'YAML 1.1 and YAML 1.2 read a scalar differently: `yes`, `off`, `010`, `1_000`, `1e3`, a date, or a second `<<`.',
    ),
    why: t(
      'The runtime reads YAML 1.1, where a route named `no` is the boolean false and `010` is 8. We take a name as written, and a number or boolean as 1.1 reads it.',
    ),
    fix: t(
      'Quote a name, and write a number or boolean in its plain form. Fix-all does both, but not under a key of your own, where only you know which is meant.',
    ),
    example: `
-category: no
+category: "no"`,
  }),
  *check({ pattern, document }) {
    // Where neither reading fits the schema, SCHEMA_VIOLATION reports the value instead.
    const wrong = new Set(pattern.issues.flatMap(({ kind, path }) => (kind === 'bad-value' ? [path.join()] : [])));
    for (const issue of pattern.issues) {
      if (issue.kind !== 'ambiguous' || (typeof issue.takenAs === 'string' && wrong.has(issue.path.join()))) continue;
      const { path, takenAs } = issue;
      const { written } = issue.scalar;
      const plain = printFlow(takenAs, styleOf(document));
      const quoting = fix('quote-text', t('Quote {text}', { text: written }), atSource(set(path, written)));
      const rewriting = fix('change-value', t('Write it as {value}', { value: plain }), set(path, takenAs));
      const isText = typeof takenAs === 'string';
      yield {
        at: asWritten(scalar(path)),
        message: sentences(
          readings(issue.scalar),
          isText ? t('Quote it to keep it as text.') : t('Write {value} if that is what you mean.', { value: plain }),
        ),
        // Under a key that we do not know, only the author can say which is meant.
        fixes: () => (schemaAt(path) ? [automatic(isText ? quoting : rewriting)] : [!isText && rewriting, quoting]),
      };
    }
    for (const { value: found, ...span } of document.ambiguousKeys) {
      if (found === 'merge') {
        yield {
          at: { span },
          message: t(
            'A second << in one map is an error in YAML 1.2, while the runtime lets the later one win. Write one, as <<: [*later, *earlier].',
          ),
        };
      } else {
        const restyle = (): Edit[] => [quoteScalar(span, found.written)];
        yield {
          at: { span },
          message: sentences(readings(found), t('Quote it to keep it as text.')),
          fixes: () => [automatic({ id: 'quote-text', title: t('Quote {text}', { text: found.written }), restyle })],
        };
      }
    }
  },
};

function readings({ written, in11, in12 }: Ambiguous): string {
  const describe = (read: Value | undefined): string => {
    if (read === undefined) return t('a date');
    if (typeof read === 'string') return t('text');
    return typeof read === 'boolean'
      ? t('the boolean {value}', { value: read })
      : t('the number {value}', { value: String(read) });
  };
  return t('{text} is {in11} in YAML 1.1, which the runtime reads, but {in12} in YAML 1.2.', {
    text: shortened(written),
    in11: describe(in11),
    in12: describe(in12),
  });
}
