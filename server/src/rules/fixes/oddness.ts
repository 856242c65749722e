// How unlikely it is that an author meant a name or a text. A wrong repair often leaves a sign in one.

/** The oddness at which a name or a text is surely not what the author meant. */
export const TOO_ODD = 2;

export const QUOTE_SIGNS = '"\'`\u2018\u2019\u201A\u201C\u201D\u201E\u00AB\u00BB\uFF02\uFF07';

const QUOTE = new RegExp(`[${QUOTE_SIGNS}]`, 'g');
const ODD_IN_NAME = /^[^\p{L}\p{N}_./\\{~]|[^\p{L}\p{N}\p{M}_/\\}]$|[^\p{L}\p{N}\p{M}_./\\{}&+' -]|(?<= )[/-]/gu;

/** Counts the signs that do not belong in a name, a key or a file's name. */
export function signsInName(name: string): number {
  const bare = name.replace(/^[A-Za-z]:(?=[\\/])|^-(?=\d)|\{\w+\}/g, 'x');
  return (bare.match(ODD_IN_NAME)?.length ?? 0) + (/[{}]/.test(bare) ? 1 : 0);
}

export function oddnessOfName(name: string): number {
  return signsInName(name) > 0 ? TOO_ODD : name.includes(' ') ? 1 : 0;
}

const isWordCharacter = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);
const isApostrophe = (sign: string): boolean => sign === "'" || sign === '\u2019';

/** A quote opens before a word and closes after one. Returns those without a partner, and the text outside all pairs. */
function pairQuotes(text: string): { unpaired: number[]; outside: string } {
  const open: number[] = [];
  const unpaired: number[] = [];
  let [outside, from] = ['', 0];
  for (const { 0: sign, index } of text.matchAll(QUOTE)) {
    const [before = ' ', after = ' '] = [text[index - 1], text[index + 1]];
    const partner = open.at(-1);
    const isOfItsKind =
      partner !== undefined && (text[partner] === sign || !/["'`]/.test(text[partner] + sign) || partner === 0);
    const isPossessive = before === 's' && !isApostrophe(text[partner ?? -1]) && index < text.length - 1;
    if (isApostrophe(sign) && ((isWordCharacter(before) && /[A-Za-z]/.test(after)) || isPossessive)) continue;
    const opens = partner === index - 1 ? isWordCharacter(after) : /[\s([{=]/.test(before) && /\S/.test(after);
    if (opens || (!isOfItsKind && isWordCharacter(after))) open.push(index);
    else if (!isOfItsKind) unpaired.push(index);
    else if (open.pop() !== undefined && open.length === 0)
      [outside, from] = [`${outside}${text.slice(from, partner)} `, index + 1];
  }
  return { unpaired: [...unpaired, ...open], outside: outside + text.slice(from) };
}

export function oddnessOfProse(text: string): number {
  const { unpaired, outside } = pairQuotes(text.replace(/^\\(?=")|\\(?="$)/g, ''));
  // Where no word stands outside the quotes, they were meant for YAML and are no part of the text.
  const holdsAll =
    /^\W{0,2}[a-z]?["'`\u2018-\u201F]/.test(text) &&
    !/^[[{]/.test(text) &&
    !/(?<![:^])\b\p{L}{2}|\p{Lo}/u.test(outside);
  const isAtEdge = (index: number): boolean => index === 0 || /^[,;\s]*$/.test(text.slice(index + 1));
  const lacks = (partner: string): boolean => !text.includes(partner);
  const startsOddly =
    /^(?:[:,=\]}]|""|&#?\w+;|>[-+] |\|[^|]*$)/.test(text) ||
    (text[0] === '[' && lacks(']')) ||
    (text[0] === '{' && lacks('}'));
  const count = (sign: string): number => text.split(sign).length;
  const hasStrayCloser = count('}') > count('{') || count(']') > count('[');
  if (holdsAll || startsOddly || (hasStrayCloser && /[\]}]$/.test(text)) || unpaired.some(isAtEdge)) return TOO_ODD;
  return unpaired.length > 0 || hasStrayCloser ? 1 : 0;
}
