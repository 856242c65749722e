import type { PatternNode } from '../../model/pattern';
import { roundedUp } from './rounding';
import type { WorstCase } from './worst-case';

export interface ToolCalls {
  readonly tool: string;
  /** The most that the budgets allow in any one run, each budget being for one run of its node. */
  readonly calls: number;
  /** The limit that `defaults` puts on these calls for the whole run. */
  readonly cap: number | undefined;
}

/** Each tool needs a search of its own. With more tools than this, the nodes' maxima are added up as an upper bound. */
const MOST_TOOLS_SEARCHED = 100;

export function mostToolCalls(worstCase: WorstCase): ToolCalls[] {
  const { pattern, vertexOfNode } = worstCase.graph;
  const sums = new Map<string, number>();
  pattern.nodes.forEach(({ toolBudgets }, node) => {
    const vertex = vertexOfNode[node];
    for (const [tool, calls] of toolBudgets)
      sums.set(tool, (sums.get(tool) ?? 0) + (vertex ? calls * worstCase.runsOf(vertex) : 0));
  });
  return Array.from(sums, ([tool, sum]) => {
    const budgetOf = ({ toolBudgets }: PatternNode): number => toolBudgets.find(([name]) => name === tool)?.[1] ?? 0;
    const caps = [pattern.maxToolCalls, tool === 'web.search' ? pattern.maxWebSearches : undefined].flatMap(
      (cap) => cap ?? [],
    );
    return {
      tool,
      calls: sums.size > MOST_TOOLS_SEARCHED ? roundedUp(sum) : worstCase.most(budgetOf),
      cap: caps.length > 0 ? Math.min(...caps) : undefined,
    };
  });
}
