import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 100;

function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_\-\u200B-\u200D\u2060\u2018-\u201F"']/g, '');
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const typed = loosely(name);
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate === name || candidate.length - name.length > bestDistance + 4) continue;
    const meant = loosely(candidate);
    if (Math.abs(meant.length - typed.length) >= bestDistance) continue;
    const apart = distance(typed, meant);
    if (apart < bestDistance && apart * 2 <= Math.max(typed.length, meant.length)) {
      best = candidate;
      bestDistance = apart;
    }
  }
  return best;
}

const COMPARISONS = 100_000;

/** `nearest` for many names against one long list. It stops guessing when the work would be felt. */
export function guesser(list: () => readonly string[]): (name: string) => string | undefined {
  const guesses = new Map<string, string | undefined>();
  let candidates: readonly string[] | undefined;
  return (name) => {
    candidates ??= list();
    if (!guesses.has(name) && guesses.size * candidates.length < COMPARISONS)
      guesses.set(name, nearest(name, candidates));
    return guesses.get(name);
  };
}
