import { type Condition, isUnconditional, scoreHolds } from '../model/condition';
import { NONE } from '../syntax/none';
import type { Link } from './graph';

export interface Answer {
  readonly route: string;
  /** Needed only where an edge tests it. */
  readonly score?: number;
}

/** An edge that a judge can take, with an answer that takes it. */
export interface Choice {
  readonly link: Link;
  readonly answer: Answer;
}

export interface ScoreRange {
  readonly from: number;
  readonly to: number;
  readonly includesFrom: boolean;
  readonly includesTo: boolean;
}

/** What every possible answer of one judge does. */
export interface Verdicts {
  readonly choices: readonly Choice[];
  /** The positions of the routes for which, at some score, no edge holds. */
  readonly uncovered: readonly number[];
  /** The links that test a route which is not listed. */
  readonly unlisted: readonly Link[];
  /** The uncovered scores; empty if the judge does not test the score. */
  readonly gaps: readonly ScoreRange[];
}

const FEW_ROUTES = 16;

/** Undefined if the condition tests a score that the answer does not give. */
export function holds(condition: Condition, { route, score }: Answer): boolean | undefined {
  if (condition.type === 'score')
    return score === undefined ? undefined : scoreHolds(condition.operator, condition.threshold, score);
  return condition.type === 'route' ? condition.route === route : isUnconditional(condition);
}

/** The thresholds cut 0 to 1 into points and open stretches, within each of which all scores act alike. */
function scoreRanges(links: readonly Link[]): ScoreRange[] {
  const thresholds = links.flatMap(({ condition }) => (condition.type === 'score' ? [condition.threshold] : []));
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

function firstUnconditional(links: readonly Link[]): number {
  const first = links.findIndex(({ condition }) => isUnconditional(condition));
  return first < 0 ? links.length : first;
}

interface Sample {
  readonly range: ScoreRange | undefined;
  readonly score: number | undefined;
  /** The position of the first link that holds for this score, or the number of links. */
  edge: number;
}

/** One score from each range. An edge takes the lowest scores, the highest, or one, so what is left is worked in from both ends. */
function scoreSamples(links: readonly Link[]): Sample[] {
  const fallback = firstUnconditional(links);
  const samples = scoreRanges(links).map((range) => ({ range, score: scoreWithin(range), edge: fallback }));
  const atScore = new Map(samples.map((sample) => [sample.score, sample]));
  let [low, high] = [0, samples.length - 1];
  links.slice(0, fallback).forEach(({ condition }, edge) => {
    if (condition.type !== 'score') return;
    const { operator, threshold } = condition;
    const takes = (sample: (typeof samples)[number] | undefined): boolean => {
      if (!sample || !scoreHolds(operator, threshold, sample.score)) return false;
      sample.edge = Math.min(sample.edge, edge);
      return true;
    };
    if (operator === '==') takes(atScore.get(threshold));
    else if (operator[0] === '<') while (low <= high && takes(samples[low])) low++;
    else while (low <= high && takes(samples[high])) high--;
  });
  return samples;
}

/** The usual judge: one edge for each of a few routes, and no other. */
function hasOneEdgePerRoute(routes: readonly string[], links: readonly Link[]): boolean {
  if (routes.length !== links.length || routes.length > FEW_ROUTES) return false;
  let covered = 0;
  for (const { condition } of links) {
    const position = condition.type === 'route' ? routes.indexOf(condition.route) : -1;
    if (position >= 0) covered |= 1 << position;
  }
  return covered === (1 << routes.length) - 1;
}

export function verdictsOf(routes: readonly string[], links: readonly Link[]): Verdicts {
  if (!hasOneEdgePerRoute(routes, links)) return verdictsInGeneral(routes, links);
  const choices = links.map((link) => ({
    link,
    answer: { route: link.condition.type === 'route' ? link.condition.route : '' },
  }));
  return { choices, unlisted: NONE, uncovered: NONE, gaps: NONE };
}

/**
 * An answer takes the earlier of two edges: the first that names its route, and the first that holds for its
 * score. So routes and scores can be gone through one after the other, not in all pairs.
 */
function verdictsInGeneral(routes: readonly string[], links: readonly Link[]): Verdicts {
  const none = links.length;
  const edgeOfRoute = new Map<string, number>();
  let testsScore = false;
  for (let i = none - 1; i >= 0; i--) {
    const { condition } = links[i];
    if (condition.type === 'route') edgeOfRoute.set(condition.route, i);
    testsScore ||= condition.type === 'score';
  }
  const samples: Sample[] = testsScore
    ? scoreSamples(links)
    : [{ range: undefined, score: undefined, edge: firstUnconditional(links) }];
  const latestSample = samples.reduce((latest, sample) => (sample.edge > latest.edge ? sample : latest));

  const answers = new Array<Answer | undefined>(none);
  const uncovered: number[] = [];
  let latestRoute = '';
  let latestRouteEdge = -1;
  routes.forEach((route, position) => {
    const edge = edgeOfRoute.get(route) ?? none;
    if (edge < latestSample.edge) answers[edge] = { route, score: latestSample.score };
    else if (latestSample.edge === none) uncovered.push(position);
    if (edge > latestRouteEdge) [latestRoute, latestRouteEdge] = [route, edge];
  });
  for (const { edge, score } of samples) {
    if (edge < latestRouteEdge) answers[edge] ??= { route: latestRoute, score };
  }

  const choices: Choice[] = [];
  answers.forEach((answer, i) => {
    if (answer) choices.push({ link: links[i], answer });
  });
  const listed = choices.length < none ? new Set(routes) : undefined;
  const unlisted = listed
    ? links.filter(({ condition }) => condition.type === 'route' && !listed.has(condition.route))
    : NONE;
  if (uncovered.length === 0) return { choices, unlisted, uncovered: NONE, gaps: NONE };
  const gaps: ScoreRange[] = [];
  samples.forEach(({ range, edge }, i) => {
    if (!range || edge !== none) return;
    const before = samples[i - 1]?.edge === none ? gaps.pop() : undefined;
    gaps.push(before ? { ...range, from: before.from, includesFrom: before.includesFrom } : range);
  });
  return { choices, unlisted, uncovered, gaps };
}
