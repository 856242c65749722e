// Clues in the state as the next step saw it: a write that a reducer overruled, or a round that began as another did.
import { t } from '@vscode/l10n';
import { byKey } from '../../syntax/by-key';
import { quoted } from '../../wording/names';
import type { State, Write } from '../recording';
import type { Finding, Rank } from './evidence';
import { suggests } from './names';
import type { Rounds } from './series';

const stood = ({ before, after }: Write): boolean => before?.value?.digest === after.value?.digest;

/** To a reducer that appends, an empty list also means "nothing new", and a known item "one more". */
function rankOfKept(key: string, { value: { items = 0 } }: Write, writes: readonly Write[]): Rank {
  if (suggests(key, 'complaint', 'rest')) return 'complaint not cleared';
  if (suggests(key, 'data', 'log') || items === 1) return 'usual';
  // With nothing ever to add, an empty list can only be meant to clear.
  const neverGrew = writes[0].before?.value?.digest === writes.at(-1)?.after.value?.digest;
  return items === 0 && (neverGrew || writes.some(({ asks, value }) => asks === 'more' || value.items))
    ? 'empty not kept'
    : 'part not kept';
}

function overruled(node: string, key: string, writes: readonly Write[]): Finding | undefined {
  const last = writes.findLast(({ asks }) => asks);
  if (!last) return undefined;
  const { value, before, after } = last;
  const [old, written] = value.difference && stood(last) ? value.difference : [after.value?.text ?? '', value.text];
  const facts = { node: quoted(node), key: quoted(key), written, old };
  const seen = t('{node} returned {written} for {key}, and the next step still saw {old}.', facts);
  if (last.asks === 'more') {
    // A reducer may rightly keep only the best value, so one that it took clears it. That does not hold for a flag.
    const hasTaken =
      !/^(true|false)$/.test(value.digest) && writes.some((write) => write.asks === 'more' && !stood(write));
    const advice = t('Look at the reducer of {key}, which kept the old value.', facts);
    return stood(last) && !hasTaken
      ? { code: 'WRITE_HAD_NO_EFFECT', node, key, rank: 'write not kept', seen, advice }
      : undefined;
  }
  const isKept = stood(last) || (after.value?.items ?? 0) > (before?.value?.items ?? Number.POSITIVE_INFINITY);
  if (!isKept || writes.length < 2 || writes.slice(-2).some(({ asks }) => asks !== 'less')) return undefined;
  const advice = t('Look at the reducer of {key}: if it adds to the old value, no node can take anything out.', facts);
  return { code: 'KEY_ONLY_GROWS', node, key, rank: rankOfKept(key, last, writes), seen, advice };
}

function overruledWrites({ steps }: Rounds): Finding[] {
  // Where tasks ran side by side, another one's write may have won.
  const alone = steps.flatMap(({ tasks }) => (tasks.length === 1 ? tasks : []));
  return [...byKey(alone.map((task) => [task.node, task]))].flatMap(([node, tasks]) => {
    const known = tasks
      .flatMap(({ wrote = [] }) => [...wrote])
      .filter(([, { before, after }]) => before?.value && after.value);
    return [...byKey(known)].flatMap(([key, writes]) => overruled(node, key, writes) ?? []);
  });
}

/** Undefined if a part of the state is not known. */
function identityOf(state: State): string | undefined {
  const entries = Array.from(state, ([key, { value }]) => [key, value?.digest]);
  return entries.length > 0 && entries.every(([, digest]) => digest) ? JSON.stringify(entries.sort()) : undefined;
}

function sameState({ cycle: { rounds } }: Rounds): Finding[] {
  // The state of a round in which a person acts is not all that decides it.
  const states = rounds.map((steps) =>
    steps.some(({ followsUpdate }) => followsUpdate) ? undefined : identityOf(steps[0].state),
  );
  const second = states.findLastIndex(Boolean);
  const first = states.slice(0, Math.max(0, second)).lastIndexOf(states[second]);
  if (first < 0 || second < rounds.length - 2) return [];
  const seen = t(
    'Rounds {first} and {second} began with the same state, so only chance or something outside the state can make them differ.',
    { first: first + 1, second: second + 1 },
  );
  return [{ code: 'NO_PROGRESS', rank: 'same state', seen, advice: t('Look at what each round is meant to change.') }];
}

export function stateFindings(rounds: Rounds): Finding[] {
  return [...overruledWrites(rounds), ...sameState(rounds)];
}
