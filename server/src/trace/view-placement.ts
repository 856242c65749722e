// Which of the open patterns recorded runs are shown on.
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Recording } from './recording';
import { recordedLimit, replay, walkOfPattern } from './replay';

/** The editor keeps this, and hands it back with its next request. */
export interface Placement {
  /** Without one, the runs are shown on the graph that they walked. */
  readonly pattern?: string;
  readonly isChosen?: boolean;
  /** The stamp of the recordings when they were seen to follow the pattern all the way. */
  readonly followed?: string;
}

export interface Candidate {
  readonly uri: string;
  /** Undefined while it has errors. */
  readonly worstCase?: WorstCase;
}

export interface Placed {
  readonly placement: Placement;
  /** The patterns that fit equally well, for as long as the user has not chosen. */
  readonly rivals: readonly string[];
}

interface Fit {
  readonly uri: string;
  /** How many of the recordings have only the pattern's nodes. */
  readonly matched: number;
  /** How many of those never leave the pattern, and how many would not if it had the limit that they ran under. */
  readonly followed: number;
  readonly followedButForLimit: number;
  readonly steps: number;
}

function fitOf(recordings: readonly Recording[], uri: string, worstCase: WorstCase): Fit {
  const { graph } = worstCase;
  const matched = recordings.filter((recording) => walkOfPattern(graph, recording));
  const replays = matched.map((recording) => replay(worstCase, recording));
  const underOwnLimit = matched.map((recording) => replay(worstCase, recording, recordedLimit(graph, recording)));
  return {
    uri,
    matched: matched.length,
    followed: replays.filter(({ clue }) => !clue).length,
    followedButForLimit: replays.filter(({ clue }, i) => !clue || !underOwnLimit[i].clue).length,
    steps: replays.reduce((sum, { steps }) => sum + steps.filter(({ recorded }) => recorded).length, 0),
  };
}

const byFit = (a: Fit, b: Fit): number =>
  b.followedButForLimit - a.followedButForLimit || b.followed - a.followed || b.steps - a.steps;
const isWhole = (fit: Fit | undefined): boolean => fit !== undefined && fit.followed === fit.matched;

/** `stamp` changes with the recordings. */
export function place(
  recordings: readonly Recording[],
  stamp: string,
  candidates: readonly Candidate[],
  before: Placement,
): Placed {
  if (recordings.length === 0) return { placement: before, rivals: [] };
  const fits = candidates
    .flatMap(({ uri, worstCase }) => (worstCase ? fitOf(recordings, uri, worstCase) : []))
    .filter(({ matched }) => matched > 0);
  const best = fits.sort(byFit).filter((fit) => byFit(fit, fits[0]) === 0);
  const held = candidates.find(({ uri }) => uri === before.pattern);
  const hasFollowed = before.followed !== undefined;
  // Runs stay on a pattern that is being edited, where they show what the edit does to them.
  const stays = held
    ? best.some(({ uri }) => uri === held.uri) ||
      (hasFollowed ? before.followed === stamp : before.isChosen) ||
      (!held.worstCase && (hasFollowed || !isWhole(best[0])))
    : before.isChosen && before.pattern === undefined;
  const placement = stays ? before : { pattern: best.length === 1 ? best[0].uri : undefined };
  const { pattern, isChosen } = placement;
  const isOpen = best.length > 1 && !isChosen && (pattern === undefined || best.some(({ uri }) => uri === pattern));
  return {
    placement: isWhole(fits.find(({ uri }) => uri === pattern)) ? { ...placement, followed: stamp } : placement,
    rivals: isOpen ? best.map(({ uri }) => uri) : [],
  };
}
