// A judge's score is any number from 0 to 1, but its edges tell only a few ranges of them apart.
import { type Condition, isUnconditional, scoreHolds } from '../model/condition';

export interface ScoreRange {
  readonly from: number;
  readonly to: number;
  readonly includesFrom: boolean;
  readonly includesTo: boolean;
}

/** All scores of one range take the same edge, unless an earlier edge holds for the route. */
export interface ScoreClass {
  /** `range` and `example` are undefined for a judge that does not test the score. */
  readonly range: ScoreRange | undefined;
  readonly example: number | undefined;
  /** The position of the first condition that holds for these scores whatever the route, or Infinity. */
  readonly first: number;
}

/** The thresholds, and the open stretches between them, from 0 to 1. */
function scoreRanges(thresholds: readonly number[]): ScoreRange[] {
  const cuts = [...new Set([0, 1, ...thresholds])].filter((cut) => cut >= 0 && cut <= 1).sort((a, b) => a - b);
  return cuts.flatMap((cut, i) => {
    const point = { from: cut, to: cut, includesFrom: true, includesTo: true };
    return i === 0 ? [point] : [{ from: cuts[i - 1], to: cut, includesFrom: false, includesTo: false }, point];
  });
}

function scoreWithin({ from, to }: ScoreRange): number {
  const middle = (from + to) / 2;
  const rounded = Number(middle.toPrecision(4));
  return from < rounded && rounded < to ? rounded : middle;
}

/** The ranges of scores that the conditions tell apart, from the lowest to the highest. */
export function scoreClasses(conditions: readonly Condition[]): ScoreClass[] {
  const unconditional = conditions.findIndex(isUnconditional);
  const fallback = unconditional < 0 ? Number.POSITIVE_INFINITY : unconditional;
  const thresholds = conditions.flatMap((condition) => (condition.type === 'score' ? [condition.threshold] : []));
  if (thresholds.length === 0) return [{ range: undefined, example: undefined, first: fallback }];

  const classes = scoreRanges(thresholds).map((range) => ({ range, example: scoreWithin(range), first: fallback }));
  const positionOf = new Map(classes.map(({ example }, position) => [example, position]));
  // `<` takes the lowest classes and `>` the highest, so those still open lie in between, and none is visited twice.
  let lowestOpen = 0;
  let highestOpen = classes.length - 1;
  conditions.forEach((condition, position) => {
    if (condition.type !== 'score') return;
    const { operator, threshold } = condition;
    const take = (index: number): boolean => {
      const holds =
        lowestOpen <= index && index <= highestOpen && scoreHolds(operator, threshold, classes[index].example);
      if (holds) classes[index].first = Math.min(classes[index].first, position);
      return holds;
    };
    if (operator === '==') take(positionOf.get(threshold) ?? -1);
    else if (operator === '<' || operator === '<=') while (take(lowestOpen)) lowestOpen++;
    else while (take(highestOpen)) highestOpen--;
  });
  return classes;
}

/** The ranges for which no condition holds, with neighbours joined. */
export function uncoveredScores(classes: readonly ScoreClass[]): ScoreRange[] {
  const gaps: ScoreRange[] = [];
  const isUncovered = (index: number): boolean => classes[index]?.first === Number.POSITIVE_INFINITY;
  classes.forEach(({ range }, index) => {
    if (!range || !isUncovered(index)) return;
    const below = isUncovered(index - 1) ? gaps.pop() : undefined;
    gaps.push(below ? { ...range, from: below.from, includesFrom: below.includesFrom } : range);
  });
  return gaps;
}
