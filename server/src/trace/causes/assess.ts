// Weighs what stands still in a cycle against what is new in it. A recording cannot prove a loop endless, and does not
// show which key a router reads, so a clue says what was seen and where to look.
import type { Assessment, TracedClue } from '../../api/results';
import { sentences } from '../../wording/sentences';
import type { Cycle } from '../cycles';
import { bestFirst, type Finding, outranks, type Rank } from './evidence';
import { keyFindings } from './keys';
import { suggests } from './names';
import { outputFindings } from './outputs';
import { progressIn } from './progress';
import { repeatsIn } from './repeats';
import { Rounds } from './series';
import { stateFindings } from './state';
import { isLabel } from './texts';

export interface Weighed {
  readonly assessment: Exclude<Assessment, 'ended'>;
  /** That of the evidence that decided. */
  readonly rank: Rank;
  /** The best one first. Only a cycle that is stuck has any. */
  readonly clues: readonly TracedClue[];
  /** For one that is progressing, what shows that. */
  readonly progress?: string;
}

const UNCLEAR: Weighed = { assessment: 'unclear', rank: 'usual', clues: [] };
const MOST_IN_A_CLUE = 3;
const MOST_CLUES = 3;
/** These describe one loop from several sides, such as two agents who answer each other, and so make one clue. */
const REPEATS = new Set(['REPEATED_TOOL_CALL', 'REPEATED_RESULT', 'REPEATED_OUTPUT', 'ALTERNATING_VALUE']);

function cluesOf([best, ...others]: readonly Finding[], subgraph: readonly string[]): TracedClue[] {
  const takesRepeats = REPEATS.has(best.code) || best.rank === 'same position' || best.rank === 'same state';
  const isSide = ({ code }: Finding): boolean => takesRepeats && REPEATS.has(code);
  const sides = others.filter(isSide).slice(0, MOST_IN_A_CLUE - 1);
  // A further clue must be able to stand alone.
  const further = others.filter(
    (other) =>
      !isSide(other) &&
      (outranks(other.rank, 'idle counter') || other.rank === 'same state') &&
      (other.key ?? other.code) !== (best.key ?? best.code),
  );
  return [best, ...further].slice(0, MOST_CLUES).map(({ code, node, key, tool, seen, advice }, i) => ({
    code,
    node,
    key,
    tool,
    message: sentences(seen, ...(i === 0 ? sides.map((side) => side.seen) : []), advice),
    subgraph,
  }));
}

/** A verdict that turns in the very last step may have ended the run. */
function turnsAtTheEnd({ series, steps }: Rounds): boolean {
  return series.some(
    ({ kind, entries, last }) =>
      kind === 'value' &&
      last.step === steps.at(-1) &&
      last.type !== 'number' &&
      isLabel(last.text) &&
      entries.length > 1 &&
      (entries.length > 2 || last.type === 'flag') &&
      entries.slice(0, -1).every(({ exact }) => exact === entries[0].exact && exact !== last.exact),
  );
}

export function weigh(cycle: Cycle, mayHaveEnded: boolean): Weighed {
  const rounds = new Rounds(cycle);
  if (mayHaveEnded && turnsAtTheEnd(rounds)) return UNCLEAR;
  const repeats = repeatsIn(rounds);
  const { rank = 'usual', text } = progressIn(rounds, new Set(repeats.map(({ series }) => series))) ?? {};
  const findings = [...outputFindings(repeats, rounds), ...keyFindings(rounds), ...stateFindings(rounds)]
    .filter((finding) => finding.rank !== 'usual')
    .sort(bestFirst);
  if (findings.length > 0 && outranks(findings[0].rank, rank))
    return { assessment: 'stuck', rank: findings[0].rank, clues: cluesOf(findings, cycle.walk.subgraph) };
  // A faint sign is all that a loop over numbers shows, but it counts for nothing against a verdict that stands.
  const isAlone =
    (rank === 'NUMBERS' || (rank === 'FAINT' && text !== undefined && findings.length === 0)) &&
    !repeats.some(({ series }) => suggests(series.name, 'verdict'));
  return isAlone || outranks(rank, 'COMPLAINTS')
    ? { assessment: 'progressing', rank, clues: [], progress: text }
    : UNCLEAR;
}
