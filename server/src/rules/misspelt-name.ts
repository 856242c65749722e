// A name that is defined one way and used another. Which of the two is the slip?
import type { YamlDocument } from '../syntax/document';
import { signsInName } from './fixes/oddness';

/** Words that authors often choose for a name, and that are therefore not the misspelling. */
const USUAL_WORDS = new Set(
  `accept analysis analyze answer approve article check code collect continue critique done draft edit escalate evaluate
  fail feedback fetch final finalize findings finish fix generate improve json log md merge no notes ok outline output
  pass patch plan polish publish py redo refine reject report research result results retry review revise rework rewrite
  search sources start stop summarize summary test translate txt verify write yes`.split(/\s+/),
);

function timesWritten({ text }: YamlDocument, name: string, isPartOfName: RegExp): number {
  let count = 0;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length))
    if (
      !isPartOfName.test(text[at - 1] ?? '') &&
      !isPartOfName.test(text.slice(at + name.length, at + name.length + 2))
    )
      count++;
  return count;
}

/** Signs, and letters that a Korean keyboard has not joined into a syllable. */
function strayCharacters(name: string): number {
  return signsInName(name) + (name.match(/[\u3131-\u318E]/g)?.length ?? 0);
}

/**
 * For a definition that nothing uses, and uses that nothing defines. The right one has no stray characters, is written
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
