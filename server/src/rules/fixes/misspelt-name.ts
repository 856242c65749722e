// A name that is defined one way and used another. Which of the two is the slip?
import type { YamlDocument } from '../../syntax/document';
import { signsInName } from './oddness';

/** Words that authors often choose for a name, and that are therefore not the misspelling. */
const USUAL_WORDS = new Set(
  `accept analysis analyze answer approve article check code collect continue critique done draft edit escalate evaluate
  fail feedback fetch final finalize findings finish fix generate improve json log md merge no notes ok outline output
  pass patch plan polish publish py redo refine reject report research result results retry review revise rework rewrite
  search sources start stop summarize summary test translate txt verify write yes`.split(/\s+/),
);

function timesWritten({ text }: YamlDocument, name: string, isPartOfName: RegExp): number {
  const pieces = text.split(name);
  const standsAlone = (after: string, i: number): boolean =>
    !isPartOfName.test(pieces[i].slice(-1)) && !isPartOfName.test(after);
  return name === '' ? 0 : pieces.slice(1).filter(standsAlone).length;
}

/** Counts a name's odd signs, and the letters that a Korean keyboard has not joined into a syllable. */
function strayCharacters(name: string): number {
  return signsInName(name) + (name.match(/[\u3131-\u318E]/g)?.length ?? 0);
}

/**
 * Which of an unused definition and an undefined use is misspelt. The right one has no stray characters, is written
 * more often (in comments and prompts too), or is made of familiar words. Undefined where nothing tells.
 */
export function misspeltSide(document: YamlDocument, defined: string, used: string): 'definition' | 'use' | undefined {
  const uses = (name: string): number => timesWritten(document, name, /^\.?[\p{L}\p{N}_]/u);
  const isFamiliar = (name: string): boolean =>
    name
      .split(/[_./]/)
      .every((word) => USUAL_WORDS.has(word) || timesWritten(document, word, /^[\p{L}\p{N}]/u) > uses(name));
  // `approved` is as good a name as `approve`.
  const isInflected = defined.startsWith(used) && /^(?:s|e?d|ing)$/.test(defined.slice(used.length));
  const lead =
    strayCharacters(defined) - strayCharacters(used) ||
    uses(used) - uses(defined) ||
    Number(isFamiliar(used) && !isInflected) - Number(isFamiliar(defined));
  return lead === 0 ? undefined : lead > 0 ? 'definition' : 'use';
}
