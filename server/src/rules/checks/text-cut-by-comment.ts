import { t } from '@vscode/l10n';
import { continuesText } from '../../model/comments';
import { allows, schemaAt, takesProse } from '../../model/schema';
import { insertion, replacement } from '../../syntax/edits';
import { lineEnd } from '../../syntax/lines';
import { hitAt } from '../../syntax/locate';
import { literallyQuoted } from '../../syntax/quoting';
import { quoted } from '../../wording/names';
import { likely } from '../fixes/builders';
import type { Fix, Rule } from '../rule';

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
    for (const { index: at } of text.includes('#') ? text.matchAll(/(?<=\S) #/g) : []) {
      const hit = hitAt(document, at);
      if (!hit || hit.isKey || hit.parent.isFlow || hit.node.style !== 'plain' || hit.node.end !== at) continue;
      const rest = text.slice(at, lineEnd(text, at)).trimEnd();
      const isText = takesProse(String(hit.path.at(-1))) || /^ #\S+\.\w+$/.test(rest);
      if (!isText || !allows(schemaAt(hit.path), 'string')) continue;
      const { name = '', isEmpty } = hit.node;
      const start = isEmpty ? at + 1 : hit.node.start;
      if (continuesText(name.slice(-200), rest.slice(2, 200)) !== 'yes') continue;
      const end = at + rest.length;
      const quoting = (stop: number, title: string): Fix =>
        likely({
          id: 'quote-text',
          title,
          repair: [replacement({ start, end: stop }, literallyQuoted(text.slice(start, stop), '"'))],
        });
      const comment = / +# /.exec(rest.slice(2));
      const hasComment =
        comment &&
        continuesText(rest.slice(0, comment.index + 2), rest.slice(comment.index + 1 + comment[0].length)) !== 'yes';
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
