// The budgets, limits, excluded tools and stop rules that allow more than they did.

import type { Safeguard } from '../../api/results';
import { vertexNamed } from '../../graph/graph';
import { guardOf, stopRulesOf } from '../../graph/guard';
import type { Pattern, PatternNode } from '../../model/pattern';
import { settingOf, type Versions, type Weakening } from './difference';

const UNLIMITED = Number.POSITIVE_INFINITY;

type Loosened = readonly [safeguard: Safeguard, key: string];

function rose(before: number | undefined, after: number | undefined): boolean {
  return (after ?? UNLIMITED) > (before ?? UNLIMITED);
}

/** The most calls of a tool under all limits together, so that one limit may take over from another. */
function mostCalls({ maxToolCalls, maxWebSearches }: Pattern, node: PatternNode, tool: string): number {
  if (node.excludedTools.includes(tool)) return 0;
  const budget = node.toolBudgets.find(([name]) => name === tool)?.[1];
  const searches = tool === 'web.search' ? maxWebSearches : undefined;
  return Math.min(budget ?? UNLIMITED, maxToolCalls ?? UNLIMITED, searches ?? UNLIMITED);
}

function loosenedInNode({ now }: Versions, was: PatternNode, is: PatternNode): Loosened[] {
  const calls = (tool: string): number => mostCalls(now.pattern, is, tool);
  const budgets = was.toolBudgets.filter(([tool, budget]) => calls(tool) > budget);
  const loosened = budgets.map(([tool]): Loosened => ['limit', `guardrails.tool_call_budget.${tool}`]);
  if (was.excludedTools.some((tool) => calls(tool) > 0)) loosened.push(['excluded_tool', 'runner.exclude_tools']);
  if (rose(was.maxLoops ?? 1, is.maxLoops ?? 1)) loosened.push(['limit', 'runner.max_loops']);
  return loosened;
}

/** The stop rules of a judge that became looser or were lost. A rule whose loop is gone does not count. */
function loosenedStopRules({ old, now, heirOf }: Versions, id: string): Loosened[] {
  const [was, is] = [vertexNamed(old, id), vertexNamed(now, heirOf(id))];
  const rules = was && stopRulesOf(old, was);
  if (!rules) return [];
  if (is?.kind !== 'judge') {
    const stillLoops = was.loop?.members.some((member) => vertexNamed(now, heirOf(member.id))?.loop);
    const keys = (['runs', 'repeats', 'seconds'] as const).filter((key) => stillLoops && rules[key] !== undefined);
    return keys.map((key) => ['stop_rule', `x-stop.${key}`]);
  }
  if (!is.loop) return [];
  const { limit, repeats, seconds } = guardOf(now, is);
  const inForce = { runs: limit, repeats, seconds };
  const keys = (['runs', 'repeats', 'seconds'] as const).filter((key) => rose(rules[key], inForce[key]));
  return keys.map((key) => ['stop_rule', `x-stop.${key}`]);
}

function loosenedDefaults({ old, now }: Versions): Weakening[] {
  const [was, is] = [old.pattern, now.pattern];
  const searches = Math.min(is.maxWebSearches ?? UNLIMITED, is.maxToolCalls ?? UNLIMITED);
  return Object.entries({
    max_iterations: now.loops.length > 0 && rose(was.maxIterations, is.maxIterations),
    max_total_tool_calls: rose(was.maxToolCalls, is.maxToolCalls),
    max_web_search_calls: rose(was.maxWebSearches, searches),
  }).flatMap(([key, isLooser]): Weakening[] =>
    isLooser ? [{ safeguard: 'limit', cause: { kind: 'limit', change: 'changed', name: `defaults.${key}` } }] : [],
  );
}

export function looserLimits(versions: Versions): Weakening[] {
  const { old, now, heirOf } = versions;
  const ofNodes = [...old.nodeIndex].reverse().flatMap(([id, index]) => {
    // A removed node calls no tool, so losing its budgets weakens nothing.
    const heir: PatternNode | undefined = now.pattern.nodes[now.nodeIndex.get(heirOf(id)) ?? -1];
    const loosened = [
      ...(heir ? loosenedInNode(versions, old.pattern.nodes[index], heir) : []),
      ...loosenedStopRules(versions, id),
    ];
    return loosened.map(([safeguard, key]) => ({ safeguard, cause: settingOf(versions, id, key) }));
  });
  return [...ofNodes, ...loosenedDefaults(versions)];
}
