// YAML takes ` #` in unquoted text for the start of a comment. The words around it tell whether the author did.

/** Words and signs that no sentence ends with. A capital A is left out, as it is a name in "plan A". */
const UNFINISHED = /(?:(?<![\w'-])(?:an?|[Tt]he|and|or|with|of|by|as|like)|[,(=])$/;
/** Words that can end a sentence, but also come before a tag, a channel or a colour. */
const BEFORE_A_TAG =
  /(?<![\w'-])(?:to|in|into|on|at|for|from|under|is|use|add|post|see|tag|tags|tagged|hashtags?|channel|colou?r)$/i;
/** `#412`, `#ABC-12`, `#2.md` or `#ff0000`, but not `#2nd` or a date. */
const NUMBER_OR_COLOUR = /^(?:(?:[A-Z]+-)?\d+(?![\w-])|(?=[a-f]*\d)[\da-f]{6}\b)/;
/** Korean puts its particle, or the noun that a tag belongs to, after the tag. */
const KOREAN_TAG = /^[\w-]+[가-힣]|^\S+ (?:채널|태그|해시태그)|^ ?(?:으로|[을를은는이가]) /;
const NOTE = /^ ?(?:todo|fixme|note|xxx|hack|tbd|noqa|pattern-yaml)\b/i;

/** Whether what follows a `#` is more of the text before it. `perhaps` where it reads as well either way. */
export function continuesText(before: string, after: string): 'yes' | 'perhaps' | 'no' {
  if (NOTE.test(after) || after.trim() === '' || /[.!?]$/.test(before)) return 'no';
  const hasOpenBracket = before.lastIndexOf('(') > before.lastIndexOf(')') && after.includes(')');
  if (hasOpenBracket || NUMBER_OR_COLOUR.test(after) || KOREAN_TAG.test(after) || UNFINISHED.test(before)) return 'yes';
  const isTight = /^\S/.test(after);
  if (BEFORE_A_TAG.test(before)) return isTight ? 'yes' : 'perhaps';
  return isTight ? 'perhaps' : 'no';
}
