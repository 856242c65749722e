import { distance } from 'fastest-levenshtein';
import { snakeCase } from './other-words';

const LONGEST_COMPARED = 100;
/** Past this many comparisons for one version of a file, further names get no guess. */
const MOST_COMPARISONS = 100_000;
const GUESSES_KEPT = 1000;

/** Strips case, separators, quotes and invisible characters, and splits Hangul syllables into their letters. */
function folded(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\s_\-\u200B-\u200D\u2060\u2018-\u201F"']/g, '');
}

/** The edit distance, with two swapped neighbours counted as one edit. */
function slipsBetween(a: string, b: string): number {
  const apart = distance(a, b);
  if (apart !== 2 || a.length !== b.length) return apart;
  const at = a.split('').findIndex((letter, i) => letter !== b[i]);
  return a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b ? 1 : 2;
}

/** Whether two names are at most one edit apart, whatever their case and separators. */
export function isOneSlipApart(a: string, b: string): boolean {
  return slipsBetween(folded(a), folded(b)) <= 1;
}

const NEGATION = /^(?:un|dis|non|not|no|in|im|미|불|비)$/;

/** `disapprove` is no slip for `approve`. */
function areOpposites(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return long.endsWith(short) && NEGATION.test(long.slice(0, -short.length).normalize());
}

/** The names that a mistyped one may stand for. They are listed when first needed, and each guess is remembered. */
export class Candidates {
  private listed: { name: string; folded: string }[] | undefined;
  private readonly guesses = new Map<string, string | undefined>();

  constructor(private readonly list: () => Iterable<string>) {}

  private get all(): readonly { name: string; folded: string }[] {
    this.listed ??= Array.from(this.list(), (name) => ({ name, folded: folded(name) }));
    return this.listed;
  }

  nearest(name: string): string | undefined {
    if (name.length > LONGEST_COMPARED) return undefined;
    if (this.guesses.size > GUESSES_KEPT) this.guesses.clear();
    if (!this.guesses.has(name)) this.guesses.set(name, this.search(name));
    return this.guesses.get(name);
  }

  /** `nearest` with a budget of comparisons. The cache does not affect the budget, so answers are repeatable. */
  guesser(): (name: string) => string | undefined {
    const asked = new Set<string>();
    return (name) => {
      if (asked.size * this.all.length < MOST_COMPARISONS) asked.add(name);
      return asked.has(name) ? this.nearest(name) : undefined;
    };
  }

  private search(name: string): string | undefined {
    const typed = folded(name);
    let best: string | undefined;
    let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
    for (const candidate of this.all) {
      const meant = candidate.folded;
      if (Math.abs(meant.length - typed.length) >= bestDistance || candidate.name === name) continue;
      // Once a name one edit away is found, only an equal name can be nearer.
      const apart = meant === typed ? 0 : bestDistance > 1 ? slipsBetween(typed, meant) : 1;
      if (apart < bestDistance && apart * 2 <= Math.max(typed.length, meant.length) && !areOpposites(typed, meant)) {
        best = candidate.name;
        bestDistance = apart;
      }
    }
    return best;
  }
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  return new Candidates(() => candidates).nearest(name);
}

export function guesser(list: () => Iterable<string>): (name: string) => string | undefined {
  return new Candidates(list).guesser();
}

/** All candidates that tie for nearest. If none is near, those that `name` abbreviates or has as a word. */
export function allNearest(name: string, candidates: readonly string[]): string[] {
  const typed = folded(name);
  const best = nearest(name, candidates);
  const others = candidates.filter((candidate) => candidate !== name);
  if (best !== undefined) {
    const apart = slipsBetween(typed, folded(best));
    return others.filter((candidate) => slipsBetween(typed, folded(candidate)) <= apart);
  }
  const words = name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map(folded);
  const isNegated = words.some((word) => ['no', 'not', 'non'].includes(word));
  return others.filter((candidate) => {
    const meant = folded(candidate);
    return (typed.length >= 3 && meant.startsWith(typed)) || (meant.length >= 3 && !isNegated && words.includes(meant));
  });
}

/** As `nearest`, but word by word: `forbid_tool` is close to `force_tool`, and is no slip for it. */
export function nearestKey(written: string, keys: readonly string[]): string | undefined {
  const words = snakeCase(written).split('_').map(folded);
  const isSlipFor = (typed: string, meant: string): boolean =>
    slipsBetween(typed, meant) <= (meant.length >= 8 ? 2 : 1) || (typed.length >= 3 && meant.startsWith(typed));
  const alike = keys.filter((key) => {
    const parts = key.split(/[_-]/);
    const isWordByWord = parts.length === words.length && parts.every((part, i) => isSlipFor(words[i], part));
    return isWordByWord || slipsBetween(words.join(''), folded(key)) <= 1;
  });
  return nearest(written, alike) ?? alike.find((key) => key.length > 6);
}
