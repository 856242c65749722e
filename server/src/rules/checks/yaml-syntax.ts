import { quoted, shortened } from '../../model/wording';
import type { SyntaxFault } from '../../syntax/faults';
import { plainSpaces, tabsToSpaces } from '../../syntax/patch/spaces';
import { styleOf } from '../../syntax/patch/style';
import { indentLaterLines } from '../../syntax/split-values';
import { lineEnd, lineStart } from '../../syntax/text';
import type { Rule } from '../rule';

const WHOLE_FILE_CAUSES = new Set(['TAB_AS_INDENT', 'ODD_SPACE']);

export const yamlSyntax: Rule = {
  code: 'YAML_SYNTAX',
  severity: 'error',
  manual: {
    what: 'The text is not one YAML document: a syntax error, a duplicate key, a second document, an unknown tag, or an undefined or circular alias.',
    why: 'The runtime cannot load the file, or silently drops one of two equal keys. The rest of the file is still checked.',
    fix: 'Mend the marked spot. Quick-fixes turn tabs and non-breaking spaces into plain spaces, and indent text that goes on at the start of a line.',
    example: `
-description: "Summarise a ticket
+description: "Summarise a ticket"`,
  },
  *check({ document, pattern }) {
    const { text, faults } = document;
    const reported = new Set<string>();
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
          cause === 'TAB_AS_INDENT' && {
            title: 'Replace tabs with spaces',
            preferred: true,
            edits: () => tabsToSpaces(document),
          },
          cause === 'ODD_SPACE' && { title: 'Use plain spaces', preferred: true, edits: () => plainSpaces(document) },
          fault.value && {
            title: 'Indent the lines of this value',
            preferred: true,
            edits: () => indentLaterLines(text, fault.value ?? fault, styleOf(document).indent),
          },
        ],
      };
    }
  },
};

function explain({ cause, message, start }: SyntaxFault, text: string): string {
  if (/^\s*```/.test(text.slice(lineStart(text, start), start + 3)))
    return 'This is the fence of a Markdown code block, which is not YAML. Remove the lines with ```.';
  const character = `U+${text.charCodeAt(start).toString(16).toUpperCase().padStart(4, '0')}`;
  switch (cause) {
    case 'DUPLICATE_KEY':
      return `The key ${quoted(message)} appears twice in one map, and one of the values would be lost. Remove one, or start a new list item with '- '.`;
    case 'SECOND_DOCUMENT':
      return 'A second YAML document starts here, and the runtime loads only a file with one. Move it to a file of its own.';
    case 'UNDEFINED_ALIAS':
      return `The alias *${shortened(message)} has no anchor. Put &${shortened(message)} on a value above it.`;
    case 'CIRCULAR_ALIAS':
      return `The alias *${shortened(message)} is inside its own anchor, so its value would never end. Point it at another value.`;
    case 'UNCLOSED_QUOTE':
      return `This quote is not closed, so the text runs on into what follows. End it with ${message}.`;
    case 'ESCAPED_QUOTE':
      return message === '"'
        ? 'This quote is not closed, because \\" stands for a quote inside the text. End it with another ", or write \\\\ for a backslash.'
        : "This quote is not closed, because '' stands for a quote inside the text. End it with another '.";
    case 'SPLIT_VALUE':
      return 'This line goes on with a quoted or bracketed value from above, but stands where a new key or item would. Indent the line.';
    case 'NO_INT':
      return `The text ${quoted(message)} is not a whole number, which its tag !!int asks for. Write a number, or remove the tag.`;
    case 'NO_FLOAT':
      return `The text ${quoted(message)} is not a number, which its tag !!float asks for. Write a number, or remove the tag.`;
    case 'NO_BOOL':
      return `The text ${quoted(message)} is not true or false, which its tag !!bool asks for. Write one of them, or remove the tag.`;
    case 'BAD_MERGE':
      return '<< must be followed by a map, an alias of one, or a list of those.';
    case 'COLLECTION_KEY':
      return 'A key must be text, not a list or a map. If this is a value with braces, such as {{name}}, quote it.';
    case 'TAB_AS_INDENT':
      return 'YAML cannot be indented with tabs. Replace them with spaces.';
    case 'ODD_SPACE':
      return `This is a non-breaking or other special space (${character}), which YAML reads as text and not as a space. Use plain spaces.`;
    case 'UNPRINTABLE':
      return text[start] === '\0'
        ? 'YAML does not allow the control character U+0000. Remove it or, if the file is UTF-16 or UTF-32, save it as UTF-8.'
        : `YAML does not allow the control character ${character}. Remove it.`;
    case 'TAG_RESOLVE_FAILED':
      return 'This YAML tag is not supported in a pattern. Remove it, or quote the text if it starts with an exclamation mark.';
    case 'STRAY_LINE':
      return "This line is not a 'key: value' entry. Add the colon and a space, or indent the line.";
    default:
      return `This is not valid YAML: ${shortened(message, 160)}.${adviceFor(cause, text.slice(lineStart(text, start), lineEnd(text, start)))}`;
  }
}

function adviceFor(cause: string, line: string): string {
  if (/[\u2018-\u201F]/.test(line)) return ' Curly quotes do not quote text: use straight ones.';
  return cause === 'BLOCK_AS_IMPLICIT_KEY'
    ? " Quote text that contains ': ', and check the indentation of the next line."
    : '';
}
