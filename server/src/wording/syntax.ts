// Messages for the syntax faults that both the YAML_SYNTAX rule and the search for a slip can name.
import { t } from '@vscode/l10n';
import { codePoint } from './names';

/** For a tab or a special space where YAML needs plain spaces. */
export function oddSpaceText(space: string): string {
  if (space === '\t') return t('YAML cannot be indented with tabs. Replace them with spaces.');
  return t(
    'This is a non-breaking or other special space ({character}), which YAML reads as text and not as a space. Use plain spaces.',
    { character: codePoint(space) },
  );
}

export function fenceText(): string {
  return t('This is the fence of a Markdown code block, which is not YAML. Remove the lines with ```.');
}

export function unclosedQuoteText(quote: string): string {
  return t('This quote is not closed, so the text runs on into what follows. End it with {quote}.', { quote });
}
