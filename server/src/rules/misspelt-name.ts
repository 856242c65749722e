// A name that is defined one way and used another. Which of the two is the slip?
import type { YamlDocument } from '../syntax/document';

/** Verdicts that authors often choose, and that are therefore not the misspelling. */
const USUAL_ROUTES = new Set(
  'accept approve continue done escalate fail finalize finish no ok pass redo reject retry revise rework stop yes'.split(
    ' ',
  ),
);

function timesWritten({ text }: YamlDocument, name: string): number {
  const isLetter = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);
  let count = 0;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length))
    if (!isLetter(text[at - 1]) && !isLetter(text[at + name.length])) count++;
  return count;
}

/**
 * For a definition that nothing uses, and uses that nothing defines. The spelling that the file has more often, in
 * comments and prompts too, is taken for the right one. On a tie the use is blamed, unless it is a usual route.
 */
export function isDefinitionMisspelt(document: YamlDocument, defined: string, used: string): boolean {
  // It lost its opening quote, and its quoted uses would count for it.
  if (defined === `${used}"` || defined === `${used}'`) return true;
  const lead = timesWritten(document, used) - timesWritten(document, defined);
  if (lead !== 0 || USUAL_ROUTES.has(defined)) return lead > 0;
  return USUAL_ROUTES.has(used);
}
