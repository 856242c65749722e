// Clues to why a recorded run kept looping. A recording cannot prove a loop endless, or show which key a router reads.
import { t } from '@vscode/l10n';
import { byKey } from '../syntax/by-key';
import { listedNames, quoted } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';
import { type Cycle, stateOfRound, unchangedKeys } from './cycles';
import { type State, stateAfter } from './recording';
import type { ToolCall } from './values';

export interface Clue {
  readonly code: 'NODE_WROTE_NOTHING' | 'WRITE_HAD_NO_EFFECT' | 'REPEATED_TOOL_CALL' | 'NO_PROGRESS' | 'OFF_PATTERN';
  readonly node?: string;
  readonly key?: string;
  readonly tool?: string;
  readonly message: string;
}

/** One retry of a tool call is ordinary, so it takes three calls to make a clue. */
const FEWEST_REPEATED_CALLS = 3;

function nodesThatWroteNothing(cycle: Cycle): Clue[] {
  const ended = cycle.steps.flatMap((step) => step.tasks).filter(({ wrote }) => wrote);
  const finished = byKey(ended.map((task) => [task.node, task]));
  const silent = [...finished].filter(([, tasks]) => tasks.length > 1 && tasks.every(({ wrote }) => wrote?.size === 0));
  const unchanged = silent.length > 0 ? unchangedKeys(cycle) : [];
  return silent.map(([node, tasks]) => ({
    code: 'NODE_WROTE_NOTHING',
    node,
    message: sentences(
      t(
        '{node} ran {times} and wrote no key. If it is meant to, compare the keys that it returns with those of the state: LangGraph drops an undeclared key in silence. A node that only routes looks the same.',
        { node: quoted(node), times: quantity.times(tasks.length) },
      ),
      unchanged.length > 0 && t('These never changed: {keys}.', { keys: listedNames(unchanged) }),
    ),
  }));
}

function writesWithoutEffect({ steps }: Cycle): Clue[] {
  const latest = new Map<string, Clue>();
  const effective = new Set<string>();
  for (const step of steps) {
    const after = stateAfter(step);
    // Where tasks ran side by side, another one's write may have won.
    const [{ node, saw, wrote }] = step.tasks;
    for (const [key, write] of step.tasks.length === 1 ? (wrote ?? []) : []) {
      const [old, next, identity] = [saw?.get(key), after?.get(key), JSON.stringify([node, key])];
      if (!write.isNews || !old || !next) continue;
      if (next.digest !== old.digest) {
        latest.delete(identity);
        // A reducer may rightly keep only the best value, so one accepted write clears it. That does not hold for
        // booleans.
        if (write.digest !== 'true' && write.digest !== 'false') effective.add(identity);
      } else if (!effective.has(identity)) {
        const facts = { node: quoted(node), key: quoted(key), written: write.text, old: old.text };
        const message = t(
          '{node} returned {written} for {key}, and the next step still saw {old}. Look at the reducer of {key}, which kept the old value.',
          facts,
        );
        latest.set(identity, { code: 'WRITE_HAD_NO_EFFECT', node, key, message });
      }
    }
  }
  return [...latest.values()];
}

function repeatedToolCalls({ rounds }: Cycle): Clue[] {
  const made = new Map<
    string,
    { node: string; call: ToolCall; round: number; count: number; inARow: number; isRepeated: boolean }
  >();
  let lastRoundWithNews = -1;
  rounds.forEach((steps, round) => {
    const calls = steps.flatMap(({ tasks }) =>
      tasks.flatMap(({ node, calls = [] }) =>
        calls.map((call) => ({ node, call, identity: `${call.tool} ${call.args.digest}` })),
      ),
    );
    if (calls.length === 0 || calls.some(({ identity }) => !made.has(identity))) lastRoundWithNews = round;
    for (const { node, call, identity } of calls) {
      const before = made.get(identity);
      if (before?.round === round) continue;
      const count = (before?.count ?? 0) + 1;
      const inARow = before?.round === round - 1 ? before.inARow + 1 : 1;
      // Calls that take turns count too, but not the same test after each new edit.
      const takesTurns = count >= FEWEST_REPEATED_CALLS && lastRoundWithNews < (before?.round ?? 0);
      made.set(identity, {
        node,
        call,
        round,
        count,
        inARow,
        isRepeated: before?.isRepeated || takesTurns || inARow >= FEWEST_REPEATED_CALLS,
      });
    }
  });
  return [...made.values()]
    .filter(({ isRepeated }) => isRepeated)
    .map(({ node, call: { tool, args }, count }) => ({
      code: 'REPEATED_TOOL_CALL',
      node,
      tool,
      message: t(
        '{node} called {tool} with {args} in {count} rounds. Look at what the tool answered, and whether that tells the model to stop or to try something else.',
        { node: quoted(node), tool: quoted(tool), args: args.text, count },
      ),
    }));
}

function lackOfProgress({ rounds }: Cycle): Clue[] {
  const identityOf = (state: State): string =>
    JSON.stringify(Array.from(state, ([key, { digest }]) => [key, digest]).sort());
  const begun = new Map<string, number>();
  for (const [i, round] of rounds.entries()) {
    const state = stateOfRound(round);
    // The state of a round in which a person acts is not all that decides it.
    if (!state?.size || round.some(({ followsUpdate }) => followsUpdate)) continue;
    const first = begun.get(identityOf(state));
    if (first === undefined) begun.set(identityOf(state), i + 1);
    else {
      const message = t(
        'Rounds {first} and {second} began with the same state, so only chance or something outside the state can make them differ. Look at what each round is meant to change.',
        { first, second: i + 1 },
      );
      return [{ code: 'NO_PROGRESS', message }];
    }
  }
  return [];
}

/** Whether the run left the cycle, or ended, without a limit forcing it. */
function endedByItself({ walk, steps }: Cycle): boolean {
  const wasStopped = walk.verdicts.some(
    ({ judge, forced, stopped }) => (forced || stopped) && steps.some(({ tasks }) => tasks[0].node === judge),
  );
  return !wasStopped && (walk.hasEnded || steps.at(-1) !== walk.steps.at(-1));
}

export function cluesIn(cycle: Cycle): Clue[] {
  // Repeated calls matter even in a cycle that ended. The clues about state do not, since the state let the run out.
  if (endedByItself(cycle)) return repeatedToolCalls(cycle);
  return [
    ...nodesThatWroteNothing(cycle),
    ...writesWithoutEffect(cycle),
    ...repeatedToolCalls(cycle),
    ...lackOfProgress(cycle),
  ];
}
