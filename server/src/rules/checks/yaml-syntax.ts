import { t } from '@vscode/l10n';
import type { SyntaxCause, SyntaxFault } from '../../syntax/faults';
import { lineEnd, lineStart } from '../../syntax/lines';
import { styleOf } from '../../syntax/patch/style';
import { indentLaterLines } from '../../syntax/split-values';
import { codePoint, quoted, shortened } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import { fenceText, oddSpaceText, unclosedQuoteText } from '../../wording/syntax';
import { likely } from '../fixes/builders';
import type { Rule } from '../rule';

const WHOLE_FILE_CAUSES = new Set<SyntaxCause>(['TAB_AS_INDENT', 'ODD_SPACE', 'MERGE_CONFLICT']);

export const yamlSyntax: Rule = {
  code: 'YAML_SYNTAX',
  severity: 'error',
  manual: () => ({
    what: t(
      'The text is not one YAML document: a syntax error, a duplicate key, a second document, an unknown tag, or an undefined or circular alias.',
    ),
    why: t(
      'The runtime cannot load the file, or silently drops one of two equal keys. The rest of the file is still checked.',
    ),
    fix: t(
      'Mend the marked spot. Where one small edit makes the lines around it read as a pattern, the finding says which, and the quick-fix makes it.',
    ),
    example: `
-description: "Summarise a ticket
+description: "Summarise a ticket"`,
  }),
  *check({ document, pattern }) {
    const { text, faults } = document;
    const reported = new Set<SyntaxCause>();
    const hasUnreadableText = faults.some(({ cause }) => cause !== 'UNDEFINED_ALIAS');
    for (const fault of faults) {
      const { cause } = fault;
      const anchorIsUnreadable =
        cause === 'UNDEFINED_ALIAS' && hasUnreadableText && text.lastIndexOf(`&${fault.message}`, fault.start) >= 0;
      if (reported.has(cause) || (anchorIsUnreadable && pattern.isInDamagedText(fault.message))) continue;
      if (WHOLE_FILE_CAUSES.has(cause)) reported.add(cause);
      yield {
        at: { span: { start: fault.start, end: fault.end } },
        message: explain(fault, text),
        fixes: () => [
          fault.value &&
            likely({
              id: 'indent-lines',
              title: t('Indent the lines of this value'),
              repair: indentLaterLines(text, fault.value, styleOf(document).toKey),
            }),
        ],
      };
    }
  },
};

function explain({ cause, message, start }: SyntaxFault, text: string): string {
  if (text.slice(lineStart(text, start), lineEnd(text, start)).trimStart().startsWith('```')) return fenceText();
  const character = codePoint(text[start] ?? '');
  switch (cause) {
    case 'MERGE_CONFLICT':
      return t(
        'This is the marker of a merge conflict that has not been resolved. Keep the lines that you want, and remove the markers.',
      );
    case 'DUPLICATE_KEY':
      return t(
        "The key {key} appears twice in one map, and one of the values would be lost. Remove one, or start a new list item with '- '.",
        { key: quoted(message) },
      );
    case 'SECOND_DOCUMENT':
      return t(
        'A second YAML document starts here, and the runtime loads only a file with one. Move it to a file of its own.',
      );
    case 'UNDEFINED_ALIAS':
      return t('The alias *{name} has no anchor. Put &{name} on a value above it.', { name: shortened(message) });
    case 'CIRCULAR_ALIAS':
      return t('The alias *{name} is inside its own anchor, so its value would never end. Point it at another value.', {
        name: shortened(message),
      });
    case 'UNCLOSED_QUOTE':
      return unclosedQuoteText(message);
    case 'ESCAPED_QUOTE':
      return message === '"'
        ? t(
            'This quote is not closed, because \\" stands for a quote inside the text. End it with another ", or write \\\\ for a backslash.',
          )
        : t("This quote is not closed, because '' stands for a quote inside the text. End it with another '.");
    case 'SPLIT_VALUE':
      return t(
        'This line goes on with a quoted or bracketed value from above, but stands where a new key or item would. Indent the line.',
      );
    case 'NO_INT':
      return t(
        'The text {text} is not a whole number, which its tag !!int asks for. Write a number, or remove the tag.',
        { text: quoted(message) },
      );
    case 'NO_FLOAT':
      return t('The text {text} is not a number, which its tag !!float asks for. Write a number, or remove the tag.', {
        text: quoted(message),
      });
    case 'NO_BOOL':
      return t(
        'The text {text} is not true or false, which its tag !!bool asks for. Write one of them, or remove the tag.',
        { text: quoted(message) },
      );
    case 'BAD_MERGE':
      return t('<< must be followed by a map, an alias of one, or a list of those.');
    case 'COLLECTION_KEY':
      return t('A key must be text, not a list or a map. If this is a value with braces, such as {{name}}, quote it.');
    case 'TAB_AS_INDENT':
      return oddSpaceText('\t');
    case 'ODD_SPACE':
      return oddSpaceText(text[start] ?? '');
    case 'UNPRINTABLE':
      return text[start] === '\0'
        ? t(
            'YAML does not allow the control character U+0000. Remove it or, if the file is UTF-16 or UTF-32, save it as UTF-8.',
          )
        : t('YAML does not allow the control character {character}. Remove it.', { character });
    case 'TAG_RESOLVE_FAILED':
      return t(
        'This YAML tag is not supported in a pattern. Remove it, or quote the text if it starts with an exclamation mark.',
      );
    case 'STRAY_LINE':
      return t("This line is not a 'key: value' entry. Add the colon and a space, or indent the line.");
    default:
      return sentences(
        describeParserError(cause),
        /[\u2018-\u201F]/.test(text.slice(lineStart(text, start), lineEnd(text, start))) &&
          t('Curly quotes do not quote text: use straight ones.'),
      );
  }
}

/** The parser's own messages are in its own terms, such as "flow-seq-end token". */
function describeParserError(cause: SyntaxCause): string {
  switch (cause) {
    case 'BAD_INDENT':
      return t('This line does not line up with those around it, or a bracket above it is not closed.');
    case 'BLOCK_AS_IMPLICIT_KEY':
      return t(
        "A key cannot follow a value on one line. Quote text that contains ': ', and check the indentation of the next line.",
      );
    case 'MULTILINE_IMPLICIT_KEY':
      return t(
        'This text runs on into the key below it. Add a colon and a space if it is a key, or check the indentation.',
      );
    case 'MISSING_CHAR':
      return t('Something is missing on this line: a colon, a dash, a comma, a closing bracket, or a space before #.');
    case 'BAD_DQ_ESCAPE':
      return t(
        'In double quotes a backslash starts an escape, and there is no such escape. Double the backslash, or use single quotes.',
      );
    case 'BAD_SCALAR_START':
      return t('Unquoted text cannot start with this character. Put the text in quotes.');
    case 'BLOCK_IN_FLOW':
      return t('A bracket is not closed, or a comma is missing, before this line.');
    case 'KEY_OVER_1024_CHARS':
      return t('A key cannot be longer than 1024 characters.');
    default:
      return t(
        'YAML does not expect this here. Check the quotes, the brackets and the indentation of this line and the one before.',
      );
  }
}
