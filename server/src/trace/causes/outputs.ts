// Clues in what the nodes put out: a call, a tool's answer, a reply or a value that keeps coming back.
import { t } from '@vscode/l10n';
import { byKey } from '../../syntax/by-key';
import { listed, listedNames, quoted } from '../../wording/names';
import * as quantity from '../../wording/quantity';
import { sentences } from '../../wording/sentences';
import type { Finding, Rank } from './evidence';
import { lastName, suggests } from './names';
import { isInformative, type Repeat } from './repeats';
import { FEWEST_REPEATS, isComplaint, isNew, isOnlyIds, isPosition, type Rounds, type Series, shown } from './series';
import { asksToGoOn, isFailure, isLabel, isSuccess, quote } from './texts';

const SLIGHT = 8;

function valuesOf({ series, period }: Repeat): string {
  return listed([...new Set(series.entries.slice(-period).map(shown))]);
}

function isExact({ series, period, length }: Repeat): boolean {
  return series.entries.slice(-length).every(({ exact }, i, all) => i < period || exact === all[i - period].exact);
}

/** A clue quotes only the last of the texts that it takes for alike. */
function saying(seen: string, ...repeats: (Repeat | undefined)[]): string {
  const differs = repeats.some((repeat) => repeat && !isExact(repeat));
  return sentences(seen, differs && t('The texts differ in details, such as ids, times or quoted input.'));
}

function complains({ series, period }: Repeat): boolean {
  return series.entries.slice(-period).every((entry) => isComplaint(series, entry));
}

function repeatedCall(repeat: Repeat, all: readonly Repeat[], rounds: Rounds): Finding | undefined {
  const { series, length } = repeat;
  const results = rounds.find('result', series.name);
  const answer = all.find((other) => other.series === results);
  // The same poll may get a new answer each time.
  if (results && !answer) return undefined;
  const facts = { node: quoted(series.node), tool: quoted(series.name), args: valuesOf(repeat), count: length };
  const seen = answer
    ? t('{node} called {tool} with {args} in {count} rounds, and kept getting {answer}.', {
        ...facts,
        answer: valuesOf(answer),
      })
    : t('{node} called {tool} with {args} in {count} rounds.', facts);
  return {
    code: 'REPEATED_TOOL_CALL',
    node: series.node,
    tool: series.name,
    rank:
      answer && complains(answer)
        ? 'same failing call'
        : suggests(series.name, 'handOver')
          ? 'same value'
          : 'same call',
    seen: saying(seen, repeat, answer),
    advice: t('Look at what the tool answered, and whether that tells the model to stop or to try something else.'),
  };
}

function repeatedResult(repeat: Repeat, all: readonly Repeat[], rounds: Rounds): Finding | undefined {
  const { series, length } = repeat;
  const { name, node } = series;
  const calls = rounds.find('call', name);
  const fails = complains(repeat);
  if (all.some((other) => other.series === calls) || !(fails || isInformative(series, calls))) return undefined;
  const facts = { tool: quoted(name), times: quantity.times(length), answer: valuesOf(repeat) };
  const seen = calls
    ? t('{tool} answered {answer} {times} in a row, though its arguments changed.', facts)
    : t('{tool} answered {answer} {times} in a row.', facts);
  return {
    code: 'REPEATED_RESULT',
    node,
    tool: name,
    rank: fails ? 'same failure' : 'same result',
    seen: saying(seen, repeat),
    advice: t('Look at the tool, and give the loop a way out for this answer.'),
  };
}

function rankOfValue(repeat: Repeat, { live }: Rounds): Rank {
  const { series, period, length } = repeat;
  const { node, last, entries } = series;
  const name = lastName(series.name);
  if (isPosition(series)) return 'same position';
  if (last.type === 'flag' || isOnlyIds(series)) return 'usual';
  // Three rounds of a value that never moved, and that no one complains of, say little.
  if (entries.length === FEWEST_REPEATS)
    return last.text.split(' ').length > 3 && !isSuccess(last.text) && !suggests(name, 'setting')
      ? 'same word'
      : 'usual';
  // A list as slight as [] or [1] tells something only as the answer to requests that changed.
  const isSlight = last.text.startsWith('[') && last.text.length <= SLIGHT && length === entries.length;
  if (isSlight && !live.some((other) => other.last.type === 'text' && isNew(other))) return 'usual';
  // An inner loop counts up, and clears its notes, once for each item of an outer one.
  const turn = entries.slice(-period);
  if (period > 1 && turn.some(({ type, text }) => type === 'empty' || text === '0' || text === '1')) return 'usual';
  if (last.type === 'empty') return last.text === '[]' && suggests(name, 'data') ? 'same data' : 'usual';
  if (last.type === 'number')
    return !suggests(name, 'limit') && (period > 1 || suggests(name, 'score', 'rest')) ? 'same number' : 'usual';
  if (isSuccess(last.text)) return 'usual';
  if (isLabel(last.text))
    return suggests(node, 'router', 'judge') || suggests(name, 'verdict', 'report', 'router') ? 'usual' : 'same word';
  if (last.type === 'list' && suggests(name, 'log')) return 'usual';
  if (period > 1) return 'values in turns';
  if (suggests(name, 'data')) return 'same data';
  return isResponse(series, live) ? 'same response' : 'same value';
}

/** Whether a value is all that a node has to say to what it gets, as against a setting, or one of two phases. */
function isResponse(series: Series, live: readonly Series[]): boolean {
  const { node, name, last } = series;
  const isShared = live.some((other) => other.name === name && other.last.plain !== last.plain);
  const saysMore = live.some((other) => other.node === node && other.last.type !== 'number' && isNew(other));
  const isSentence = last.text.split(' ').length > 2 && !suggests(name, 'setting') && !suggests(node, 'router');
  return isSentence && !isShared && (!saysMore || isFailure(last.text));
}

function rankOf(repeat: Repeat, rounds: Rounds): Rank {
  const { kind, node, last } = repeat.series;
  const isComplaining = complains(repeat) && (!isLabel(last.text) || repeat.period > 1);
  if (kind === 'prompt') return isComplaining ? 'same demand' : 'usual';
  if (isComplaining) return repeat.period > 1 ? 'complaints in turns' : 'same complaint';
  if (kind === 'reply') return suggests(node, 'router') || isSuccess(last.text) ? 'same remark' : 'same reply';
  return rankOfValue(repeat, rounds);
}

function repeatedOutput(repeat: Repeat, rounds: Rounds): Finding {
  const { series, period, length } = repeat;
  const { node, kind, name, key } = series;
  const facts = { node: quoted(node), key: quoted(name), value: valuesOf(repeat), times: quantity.times(length) };
  const about = { node, key: key.startsWith('__') ? undefined : key, rank: rankOf(repeat, rounds) };
  if (period > 1)
    return {
      ...about,
      code: 'ALTERNATING_VALUE',
      seen: saying(t('{node} wrote {value} to {key} in turns, {times} in all.', facts), repeat),
      advice: t('Look for two demands that cannot both be met, so that each round undoes an earlier one.'),
    };
  const seen = saying(
    kind === 'value' && about.key !== undefined
      ? t('{node} wrote {value} to {key} {times} in a row.', facts)
      : t('{node} said {value} {times} in a row.', facts),
    repeat,
  );
  return isPosition(series)
    ? {
        ...about,
        code: 'KEY_STANDS_STILL',
        seen,
        advice: t('If {key} is meant to move on, look at how {node} works it out.', facts),
      }
    : {
        ...about,
        code: 'REPEATED_OUTPUT',
        seen,
        // Generated code has its way out.
        advice:
          rounds.cycle.walk.verdicts.length > 0
            ? t('Look at what each round is meant to change.')
            : t('Look at what should make the next round differ, and give the loop a way out for when nothing does.'),
      };
}

function cutReplies({ series, length }: Repeat, { live }: Rounds): Finding {
  const isRejected =
    series.last.isError || live.some((other) => other.node !== series.node && isComplaint(other, other.last));
  // A long text that is continued on purpose is also cut off in each round.
  const isContinued = live.some(({ kind, last }) => kind === 'prompt' && asksToGoOn(last.text));
  const facts = { node: quoted(series.node), times: quantity.times(length), reason: series.last.text };
  return {
    code: 'REPLY_CUT_OFF',
    node: series.node,
    rank: isRejected ? 'rejected reply' : isContinued ? 'continued reply' : 'cut reply',
    seen: t('The reply of {node} stopped at the token limit ({reason}) {times} in a row.', facts),
    advice: t('Let the model write more tokens, or ask it for less at a time.'),
  };
}

/** Calls with no result by the end of the recording. A `task()` has no key, and JavaScript does not record its result. */
function unansweredCalls({ entries, lastRound }: Rounds): Finding[] {
  const lastAnswer = entries.findLast(({ kind }) => kind === 'result')?.step.index ?? -1;
  const calls = entries.filter(({ kind, key, step }) => kind === 'call' && key !== '' && step.index > lastAnswer);
  return [...byKey(calls.map((call) => [call.node, call]))].flatMap(([node, made]): Finding[] => {
    const count = new Set(made.map(({ round }) => round)).size;
    if (count < FEWEST_REPEATS || made[made.length - 1].round < lastRound - 1) return [];
    const tools = [...new Set(made.map(({ name }) => name))];
    const facts = { node: quoted(node), tool: listedNames(tools), count };
    const seen = t('{node} called {tool} in {count} rounds, and no tool message answers those calls.', facts);
    const advice = t(
      'Look at whether the edge after {node} leads to the node that runs the tools, and at what that node returns.',
      facts,
    );
    return [{ code: 'UNANSWERED_TOOL_CALL', node, tool: tools[0], rank: 'unanswered call', seen, advice }];
  });
}

/** `x-stop.repeats` may end a loop on fewer repeats than make a clue otherwise. */
function stoppedOnRepeats({ cycle }: Rounds): Finding[] {
  const verdict = cycle.walk.verdicts.findLast(({ judge }) => cycle.nodes.includes(judge));
  if (verdict?.stopped !== 'repeats') return [];
  const facts = { node: quoted(verdict.judge), reason: quote(verdict.reason ?? '') };
  const seen = t('{node} repeated its reason, {reason}, until x-stop ended the loop.', facts);
  return [
    {
      code: 'REPEATED_OUTPUT',
      node: verdict.judge,
      rank: 'same complaint',
      seen,
      advice: t('Look at what each round is meant to change.'),
    },
  ];
}

export function outputFindings(repeats: readonly Repeat[], rounds: Rounds): Finding[] {
  const repeated = repeats.flatMap((repeat) => {
    const { kind } = repeat.series;
    if (kind === 'call') return repeatedCall(repeat, repeats, rounds) ?? [];
    if (kind === 'result') return repeatedResult(repeat, repeats, rounds) ?? [];
    return kind === 'cut' ? cutReplies(repeat, rounds) : repeatedOutput(repeat, rounds);
  });
  const isTold = repeated.some(({ rank }) => rank === 'same complaint');
  return [...repeated, ...unansweredCalls(rounds), ...(isTold ? [] : stoppedOnRepeats(rounds))];
}
