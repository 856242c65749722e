import { t } from '@vscode/l10n';
import { schemaAt, takesProse } from '../../model/schema';
import { byKey } from '../../syntax/by-key';
import { type Edit, replacement } from '../../syntax/edits';
import { type Member, membersIn, rootOf } from '../../syntax/locate';
import { ESCAPE, literallyQuoted, unescaped } from '../../syntax/quoting';
import { type Span, shifted } from '../../syntax/spans';
import { codePoint } from '../../wording/names';
import { likely } from '../fixes/builders';
import type { Rule } from '../rule';

const FILE_KEYS = ['primary', 'secondary', 'artifact'];

/** The first escape that is surely unintended. `\n`, `\r` and `\t` count only in a file's name or a Windows path. */
function accidentIn(written: string, isFile: boolean): Span | undefined {
  const found = [...written.matchAll(ESCAPE)].find(({ 0: sign, index }) => {
    if (/^\\[0abfvN_LP]$/.test(sign) || (sign === '\\e' && written[index + 2] !== '['))
      return isFile || sign !== '\\_' || /[a-z]/.test(written[index - 1]);
    const isInPath = /(?<![\w-])[A-Z]:$/.test(written.slice(Math.max(0, index - 3), index));
    return (
      /^\\[nrt]$/.test(sign) &&
      (isFile || (isInPath && /^[a-z]+(?:[\\.]\w|"$)/.test(written.slice(index + 2, index + 80))))
    );
  });
  return found && { start: found.index, end: found.index + found[0].length };
}

export const accidentalEscape: Rule = {
  code: 'ACCIDENTAL_ESCAPE',
  severity: 'warning',
  manual: () => ({
    what: t(
      "A backslash in double quotes makes a control character where nobody wants one: in a file's name, in a Windows path, or from `\\b`, `\\f` and the like in a prompt.",
    ),
    why: t('The backslash and the letter after it are lost, so the file or the prompt is not the one that you wrote.'),
    fix: t(
      'Use single quotes, in which a backslash is just a backslash. Write a control character that you mean as `\\x08`.',
    ),
    example: `
-finalize: {artifact: "out\\new\\table.md"}
+finalize: {artifact: 'out\\new\\table.md'}`,
  }),
  *check({ document }) {
    const { text } = document;
    const texts = new Map<number, Member>();
    let scanned = 0;
    for (const { index } of text.includes('\\') ? text.matchAll(/\\[0abefnrtvN_LP]/g) : []) {
      if (index < scanned) continue;
      const member = [...membersIn(rootOf(document), { start: index, end: index })].at(-1);
      if (member?.node.kind === 'scalar') scanned = member.node.end;
      if (member?.node.style === 'double' && schemaAt(member.path)) texts.set(member.node.start, member);
    }
    // A name is mended wherever it stands, so that the places still agree.
    const alike = byKey([...texts.values()].map(({ node }) => [text.slice(node.start, node.end), node]));
    for (const { path, node } of texts.values()) {
      const key = String(path.findLast((step) => typeof step === 'string'));
      const written = text.slice(node.start, node.end);
      const isFile = FILE_KEYS.includes(key);
      const accident = isFile || takesProse(key) ? accidentIn(written, isFile) : undefined;
      if (!accident) continue;
      const sign = written.slice(accident.start, accident.end);
      const literal = literallyQuoted(written.slice(1, -1).replace(/\\(["\\])/g, '$1'), "'");
      // In a prompt, \n beside the accident may be meant.
      const withBreaks = written.replace(ESCAPE, (found) => (/^\\[0abefvN_LP]$/.test(found) ? `\\${found}` : found));
      const hasBreaks = !isFile && /\\[nt]/.test(written) && !/^\\[nrt]$/.test(sign);
      const edits = (mended: string): Edit[] =>
        (isFile ? (alike.get(written) ?? []) : [node]).map((span) => replacement(span, mended));
      yield {
        at: { span: shifted(accident, node.start) },
        message: t(
          'In double quotes, {sign} stands for the control character {character}, and not for a backslash and a letter. Use single quotes.',
          { sign, character: codePoint(unescaped(sign)) },
        ),
        fixes: () => [
          likely({ id: 'keep-backslashes', title: t('Keep the backslashes'), repair: edits(literal) }),
          hasBreaks &&
            likely({
              id: 'keep-backslashes',
              title: t('Keep the backslashes, except in line breaks and tabs'),
              repair: edits(withBreaks),
            }),
        ],
      };
    }
  },
};
