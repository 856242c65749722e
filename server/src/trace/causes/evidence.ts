// One ranking of all that the rounds can show. A run is stuck if its best clue ranks above its best sign of progress.
import type { TracedClue } from '../../api/results';

/** The weakest first. The signs of progress are in capitals. */
const RANKS = [
  // Many a healthy loop shows this, such as a status that stays `ok`.
  'usual',
  'same word',
  'part not kept',
  // Only a counter, a log or a router's remark is new.
  'FAINT',
  // A number of unknown meaning keeps rising, and by more than a counter does.
  'NUMBERS',
  'silent judge',
  // Only the complaints are new.
  'COMPLAINTS',
  'same state',
  'same number',
  'same remark',
  'same value',
  'continued reply',
  // The rounds write something new, such as a draft or a query.
  'ATTEMPTS',
  'same response',
  'same demand',
  'old complaint',
  'same data',
  'same reply',
  'values in turns',
  'empty not kept',
  'idle counter',
  'silent node',
  'reset counter',
  'same call',
  'complaint not cleared',
  'cut reply',
  // The rounds get something new: a tool's answer, or more items in a list.
  'GAINS',
  'settled complaint',
  'same complaint',
  'idle counter while failing',
  'complaints in turns',
  'same result',
  'reset counter while failing',
  'same position',
  'unanswered call',
  'write not kept',
  'same failure',
  'same failing call',
  'rejected reply',
  // A queue shrinks, a position moves on, or a score rises.
  'MEASURED',
] as const;

export type Rank = (typeof RANKS)[number];

export const outranks = (a: Rank, b: Rank): boolean => RANKS.indexOf(a) > RANKS.indexOf(b);
export const bestFirst = (a: { rank: Rank }, b: { rank: Rank }): number =>
  RANKS.indexOf(b.rank) - RANKS.indexOf(a.rank);

export interface Progress {
  readonly rank: Rank;
  /** What was seen. Undefined for a mere counter, which speaks against weak clues and for nothing. */
  readonly text?: string;
}

export interface Finding extends Pick<TracedClue, 'code' | 'node' | 'key' | 'tool'> {
  readonly rank: Rank;
  /** What the recording shows, and where to look for its cause. */
  readonly seen: string;
  readonly advice: string;
}
