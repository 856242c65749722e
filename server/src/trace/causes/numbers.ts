// Which numbers measure how far the work has come, and which only count the rounds.
import { DURATION, withoutNoise } from '../noise';
import { suggests } from './names';
import type { Series } from './series';

const NUMBER = /(?<![\w.-])\d{1,3}(?:,\d{3})+(?!\d)|(?<![\w.-])\d+(?:\.\d+)?/g;
/** How many characters before and after a number may say what it is. */
const [BEFORE, AFTER] = [20, 12];
/** Fewer times than this may fall by chance. */
const FEWEST_TIMES = 5;

/** The numbers keep to one direction, strictly or on the whole, and got further than ever in one of the last two rounds. */
export function moves(numbers: readonly number[], way: 'up' | 'down', how: 'steadily' | 'mostly'): boolean {
  const values = numbers.map((number) => (way === 'up' ? number : -number));
  const changes = values.slice(1).map((value, i) => Math.sign(value - values[i]));
  const [forward, back] = [1, -1].map((sign) => changes.filter((change) => change === sign).length);
  const isFurther = Math.max(...values.slice(-2)) > Math.max(...values.slice(0, -2));
  return isFurther && forward >= 2 && (how === 'steadily' ? back === 0 : forward >= 2 * back);
}

/** For each number in a text that is otherwise the same in the last rounds: its values, and the words around it. */
export function numbersIn({ entries }: Series): { values: number[]; around: string }[] {
  const texts = entries.map(({ text }) => withoutNoise(text));
  const shapes = texts.map((text) => text.replace(NUMBER, '#'));
  const alike = texts.slice(shapes.findLastIndex((shape) => shape !== shapes.at(-1)) + 1);
  const found = alike.map((text) => [...text.matchAll(NUMBER)]);
  return found[0].map(({ index, 0: number }, i) => {
    const before = /[^\d,.;]*$/.exec(alike[0].slice(Math.max(0, index - BEFORE), index))?.[0];
    const after = /^[^,.;]*/.exec(alike[0].slice(index + number.length, index + number.length + AFTER))?.[0];
    return {
      values: found.map((matches) => Number(matches[i]?.[0].replaceAll(',', ''))),
      around: `${before} ${after}`.replace(/\bat\b/g, ''),
    };
  });
}

/** `name` is a key, or the words around a number. `hasGoal` if the state holds the value that it is to reach. */
export function isMeasure(values: readonly number[], name: string, hasGoal = false): boolean {
  if (suggests(name, 'retry')) return false;
  if (/ (?:of |\/ ?)\d/.test(name) && moves(values, 'up', 'steadily')) return true;
  if (suggests(name, 'round', 'noise') && !suggests(name, 'position', 'score')) return false;
  // A share may be meant to fall, and a score never is.
  if (/%|percent|pct/i.test(name)) return moves(values, 'up', 'mostly') || moves(values, 'down', 'steadily');
  if (suggests(name, 'score')) return moves(values, 'up', 'mostly');
  if (moves(values, 'down', suggests(name, 'rest') ? 'mostly' : 'steadily')) return true;
  return (hasGoal || suggests(name, 'position')) && moves(values, 'up', 'steadily');
}

/** A time that only falls is not noise: it is what is left, or what the loop is there to shorten. */
export function timeFalls({ entries, last, name }: Series): boolean {
  const isTime = last.type === 'number' && suggests(name, 'time');
  const times = entries.map(({ text }) => Number.parseFloat(isTime ? text : (DURATION.exec(text)?.[0] ?? '')));
  return times.length >= FEWEST_TIMES && times.slice(1).every((time, i) => time < times[i]);
}
