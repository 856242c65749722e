import { t } from '@vscode/l10n';
import { schemaAt, takesProse } from '../../model/schema';
import { hitAt } from '../../syntax/locate';
import { literallyQuoted } from '../../syntax/quoting';
import { insertion, lineEnd, replacement } from '../../syntax/text';
import { quoted } from '../../wording/names';
import { likely } from '../fixes/builders';
import type { Fix, Rule } from '../rule';

/** No sentence ends with one of these. */
const UNFINISHED = /(?:(?<![\w'-])(?:an?|the|and|or|with|of|by|as|like)|[,(=])$/i;
/** Nor does one often end with these, which come before a tag, a channel or a colour. */
const BEFORE_A_TAG =
  /(?<![\w'-])(?:to|in|into|on|at|for|from|under|is|use|add|post|see|tag|tags|tagged|hashtags?|channel|colou?r)$/i;
const NOTE = /^(?:todo|fixme|note|xxx|hack|tbd|noqa|pattern-yaml)\b/i;

/** Whether the words on both sides of a `#` read as one text. A comment has a space after its `#`, or follows a whole phrase. */
function readsAsOne(before: string, after: string): boolean {
  if (/^(?:\d|[\da-f]{6}\b(?<=\d.*))/i.test(after)) return true;
  if (NOTE.test(after.trimStart()) || after.trim() === '') return false;
  const hasOpenBracket = before.lastIndexOf('(') > before.lastIndexOf(')') && after.includes(')');
  // Korean puts its particle after the tag.
  const isTag =
    /^\S/.test(after) && (BEFORE_A_TAG.test(before) || /^[\w-]+[가-힣]|^\S+ (?:채널|태그|해시태그)/.test(after));
  return hasOpenBracket || isTag || UNFINISHED.test(before);
}

export const textCutByComment: Rule = {
  code: 'TEXT_CUT_BY_COMMENT',
  severity: 'warning',
  manual: () => ({
    what: t(
      'A `#` in an unquoted prompt or description starts a comment, where it reads as part of the text: it stands before a number or a colour, or the words before it are unfinished.',
    ),
    why: t('YAML drops the rest of the line, so the model never sees it.'),
    fix: t('Put the whole text in quotes. If it is a comment, put two spaces before it.'),
    example: `
 nodes:
   - id: write
     kind: llm
-    system_append: Answer ticket #412 in full
+    system_append: "Answer ticket #412 in full"`,
  }),
  *check({ document }) {
    const { text } = document;
    for (const { index: at } of text.includes(' #') ? text.matchAll(/(?<=\S) #/g) : []) {
      const hit = hitAt(document, at);
      if (!hit || hit.isKey || hit.parent.isFlow || hit.node.style !== 'plain' || hit.node.end !== at) continue;
      if (!schemaAt(hit.path) || !takesProse(String(hit.path.at(-1)))) continue;
      const { start, name = '' } = hit.node;
      const rest = text.slice(at, lineEnd(text, at)).trimEnd();
      if (!readsAsOne(name.slice(-200), rest.slice(2, 200))) continue;
      const end = at + rest.length;
      const quoting = (stop: number, title: string): Fix =>
        likely({
          id: 'quote-text',
          title,
          repair: [replacement({ start, end: stop }, literallyQuoted(text.slice(start, stop), '"'))],
        });
      const comment = / +# /.exec(rest.slice(2));
      const hasComment =
        comment && !readsAsOne(rest.slice(0, comment.index + 2), rest.slice(comment.index + 1 + comment[0].length));
      yield {
        at: { span: { start: at + 1, end } },
        message: t('This # starts a comment, so {rest} is not part of the text. Put the whole text in quotes.', {
          rest: quoted(rest.trim()),
        }),
        fixes: () => [
          hasComment ? quoting(at + 2 + comment.index, t('Quote the text up to the next #')) : undefined,
          comment?.[0].startsWith('  ') ? undefined : quoting(end, t('Quote the whole text')),
          { id: 'mark-comment', title: t('Keep it as a comment'), restyle: () => [insertion(at, ' ')] },
        ],
      };
    }
  },
};
