import type { PatternFile } from '../library/pattern-file';
import type { SoundPattern } from '../library/sound-pattern';
import type { Refused } from './requests';

/** Answers for a pattern without errors, and refuses any other with its first error. */
export function whenSound<R>(pattern: PatternFile, answer: (sound: SoundPattern) => R): R | Refused {
  const { sound } = pattern;
  if (sound) return answer(sound);
  const [first] = pattern.analysis.errors;
  return { refusal: pattern.refusal, range: first && pattern.range(first.span) };
}
