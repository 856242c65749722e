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
/** LangChain's ready-made agents end at their limits with such a reply, and without an error. */
const AGENT_LIMIT = /^(?:Sorry, need more steps to process this request|Model call limits? exceeded)/;

function stopAt(how: Outcome, { subgraph }: Walk, node: string, say: (facts: { node: string }) => string): Stop {
  return { how, node, text: say({ node: quoted([...subgraph, node].join(' / ')) }) };
}

/** For a run that got to the end of its graph. */
function atTheEnd({ walks }: Recording, followed: Replay | undefined): Stop {
  const [outer] = walks;
  const last = outer.steps.at(-1);
  const reply = last?.tasks.flatMap(({ facts = [] }) => facts).findLast(({ kind }) => kind === 'reply')?.text ?? '';
  if (last && AGENT_LIMIT.test(reply))
    return stopAt('cut_off', outer, nameOf(last), (facts) =>
      t("The run was cut off by its agent's own limit, in {node}.", facts),
    );
  const judge =
    followed?.steps.find(({ forced }) => forced)?.vertex.id ?? outer.verdicts.find(({ forced }) => forced)?.judge;
  if (judge !== undefined)
    return stopAt('forced', followed?.walk ?? outer, judge, (facts) =>
      t('The run was forced to finalize at {node}.', facts),
    );
  const stopped = walks.flatMap(({ verdicts }) => verdicts).findLast(({ forced, stopped }) => forced || stopped);
  const text = stopped
    ? t('The run finished, after a limit had stopped the loop of {judge}.', { judge: quoted(stopped.judge) })
    : t('The run finished.');
  return { how: 'finished', text };
}

/** `open` has the last step of each walk that was still going, innermost first. */
function byError(open: readonly Step[], outer: Step, raised: string | undefined): Stop | undefined {
  const own = outer.tasks.find(({ error }) => error)?.error;
  const cause = own ?? raised;
  if (cause === undefined) return undefined;
  // An inner error that reads otherwise was caught.
  const failing = open.find(({ tasks }) => tasks.some(({ error }) => error === own && own !== undefined));
  const failed = failing?.tasks.find(({ error }) => error === own);
  const last = open.find(({ walk }) => !walk.isOfCalls) ?? outer;
  if (RECURSION_LIMIT.test(cause))
    return stopAt('cut_off', last.walk, nameOf(last), (facts) =>
      t('The run was cut off by its recursion limit, after {node}.', facts),
    );
  return failing && failed
    ? stopAt('failed', failing.walk, failed.node, ({ node }) => t('The run failed in {node}: {cause}', { node, cause }))
    : stopAt('failed', outer.walk, nameOf(outer), ({ node }) =>
        t('The run failed in or after {node}: {cause}', { node, cause }),
      );
}

function byPause({ walks }: Recording, open: readonly Step[]): Stop | undefined {
  const walk = walks.findLast(({ hasEnded, waiting }) => !hasEnded && waiting.length > 0);
  if (walk)
    return stopAt('paused', walk, walk.waiting.join(' + '), (facts) => t('The run is paused before {node}.', facts));
  const step = open.find(({ tasks }) => tasks.some(({ isPaused }) => isPaused));
  const task = step?.tasks.find(({ isPaused }) => isPaused);
  return (
    step &&
    task &&
    stopAt('paused', step.walk, task.node, (facts) => t('The run is paused in {node}, at an interrupt.', facts))
  );
}

export function stopOf(recording: Recording, onPattern?: Replay): Stop {
  const { walks, end, isTooLong, steps } = recording;
  const [outer] = walks;
  if (isTooLong) return { how: 'unknown', text: t('The end of the run was not read.') };
  const last = outer.steps.at(-1) ?? steps[steps.length - 1];
  const isDone = last.tasks.every(({ wrote }) => wrote);
  const followed = onPattern?.clue ? undefined : onPattern;
  const isGenerated = last.verdictsBefore !== undefined;
  const isFinal = nameOf(last) === 'finalize' && (isGenerated || followed?.walk === outer);
  if (outer.hasEnded || (isDone && isFinal && end?.error === undefined)) return atTheEnd(recording, followed);

  const open = walks.flatMap(({ hasEnded, steps }) => (hasEnded ? [] : steps.slice(-1))).reverse();
  const isWaiting = outer.waiting.length > 0 && end?.error === undefined;
  const known = (isWaiting ? undefined : byError(open, last, end?.error)) ?? byPause(recording, open);
  if (known) return known;

  const innermost = open.find(({ walk }) => !walk.isOfCalls) ?? last;
  const here = (how: Outcome, say: (facts: { node: string }) => string): Stop =>
    stopAt(how, innermost.walk, nameOf(innermost), say);
  const vertex = followed?.steps.at(-1)?.vertex;
  const pausesAfter =
    followed && vertex && nodesOf(followed.worstCase.graph, vertex).some((node) => node.interruptAfter);
  if (end || (isDone && pausesAfter && outer.hasCheckpoints))
    return here('paused', (facts) => t('The run is paused after {node}.', facts));
  if (!isDone)
    return here('cut_off', (facts) =>
      t('The recording is cut off at {node}: the run was killed, or is still going.', facts),
    );
  if (outer.hasCheckpoints)
    return here('cut_off', (facts) =>
      t(
        'The run was cut off after {node}, as by its recursion limit, unless you have it pause after that node.',
        facts,
      ),
    );
  return isGenerated
    ? here('cut_off', (facts) => t('The run was cut off after {node}.', facts))
    : here('unknown', (facts) =>
        t('The recording does not show whether the run was cut off after {node}, or finished there.', facts),
      );
}
