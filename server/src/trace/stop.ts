// How a run stopped. The debug stream has no event for that, so some ways cannot be told apart.
import { t } from '@vscode/l10n';
import type { Outcome } from '../api/results';
import { nodesOf } from '../graph/graph';
import { quoted } from '../wording/names';
import { nameOf, type Recording, type Step, type Walk } from './recording';
import type { Replay } from './replay';

export interface Stop {
  readonly how: Outcome;
  /** The node that it stopped at, or the judge that was overruled. */
  readonly node?: string;
  readonly text: string;
}

const RECURSION_LIMIT = /Recursion limit of \d+|GraphRecursionError/;

function finished(walks: readonly Walk[], onPattern: Replay | undefined): Stop {
  const judge =
    walks[0].verdicts.find(({ forced }) => forced)?.judge ?? onPattern?.steps.find(({ forced }) => forced)?.vertex.id;
  if (judge !== undefined)
    return {
      how: 'forced',
      node: judge,
      text: t('The run was forced to finalize at {judge}.', { judge: quoted(judge) }),
    };
  const stopped = walks.flatMap(({ verdicts }) => verdicts).findLast(({ forced, stopped }) => forced || stopped);
  const text = stopped
    ? t('The run finished, after a limit had stopped the loop of {judge}.', { judge: quoted(stopped.judge) })
    : t('The run finished.');
  return { how: 'finished', text };
}

/** The last step of each walk that was still going, innermost first. */
function lastSteps({ walks }: Recording): Step[] {
  return walks.flatMap(({ hasEnded, steps }) => (hasEnded ? [] : steps.slice(-1))).reverse();
}

export function stopOf(recording: Recording, onPattern?: Replay): Stop {
  const { walks, end, isTooLong, steps } = recording;
  const [outer] = walks;
  if (isTooLong) return { how: 'unknown', text: t('The end of the run was not read.') };
  const last = outer.steps.at(-1) ?? steps[steps.length - 1];
  const isDone = last.tasks.every(({ wrote }) => wrote);
  const followed = onPattern?.walk === outer && !onPattern.clue ? onPattern : undefined;
  const isFinal = nameOf(last) === 'finalize' && (last.verdictsBefore !== undefined || followed !== undefined);
  const hasReturned = end !== undefined && end.error === undefined;
  if (outer.hasEnded || (isDone && isFinal)) return finished(walks, followed);

  const stop = (how: Outcome, node: string, say: (facts: { node: string }) => string): Stop => ({
    how,
    node,
    text: say({ node: quoted(node) }),
  });
  const waiting = walks.findLast(({ hasEnded, waiting }) => !hasEnded && waiting.length > 0)?.waiting;
  const tasks = lastSteps(recording).flatMap(({ tasks }) => tasks);
  const failed = last.tasks.some(({ error }) => error) ? tasks.find(({ error }) => error) : undefined;
  const cause = failed?.error ?? end?.error;
  const at = nameOf(lastSteps(recording)[0] ?? last);
  if (cause !== undefined && RECURSION_LIMIT.test(cause))
    return stop('cut_off', at, (facts) => t('The run was cut off by its recursion limit, after {node}.', facts));
  if (waiting && end?.error === undefined)
    return stop('paused', waiting.join(' + '), (facts) => t('The run is paused before {node}.', facts));
  if (cause !== undefined)
    return stop('failed', failed?.node ?? at, ({ node }) =>
      failed
        ? t('The run failed in {node}: {cause}', { node, cause })
        : t('The run failed at {node}: {cause}', { node, cause }),
    );
  const paused = tasks.find(({ isPaused }) => isPaused);
  if (paused) return stop('paused', paused.node, (facts) => t('The run is paused in {node}, at an interrupt.', facts));
  const vertex = followed?.steps.at(-1)?.vertex;
  const pausesAfter =
    followed && vertex && nodesOf(followed.worstCase.graph, vertex).some((node) => node.interruptAfter);
  if (hasReturned || (isDone && pausesAfter && outer.hasCheckpoints))
    return stop('paused', at, (facts) => t('The run is paused after {node}.', facts));
  if (!isDone)
    return stop('cut_off', at, (facts) =>
      t('The recording is cut off at {node}: the run was killed, or is still going.', facts),
    );
  if (outer.hasCheckpoints)
    return stop('cut_off', at, (facts) =>
      t(
        'The run was cut off after {node}, as by its recursion limit, unless you have it pause after that node.',
        facts,
      ),
    );
  if (last.verdictsBefore !== undefined)
    return stop('cut_off', at, (facts) => t('The run was cut off after {node}.', facts));
  return stop('unknown', at, (facts) =>
    t('The recording does not show whether the run was cut off after {node}, or finished there.', facts),
  );
}
