import { t } from '@vscode/l10n';
import { cyclesOf } from '../graph/cycles';
import type { Graph, Vertex } from '../graph/graph';
import { isReachable, type Loop, nodesOf, staysInLoop } from '../graph/graph';
import { guardOf, hasStopRules, withoutStopRules } from '../graph/guard';
import { skippedPauses } from '../graph/people';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Pattern, PatternNode } from '../model/pattern';
import { cycleText } from '../wording/graph';
import { listed } from '../wording/names';
import * as quantity from '../wording/quantity';
import { sentences } from '../wording/sentences';
import { skippedInWords } from './explain';
import { code, prose } from './markdown';
import { figuresOf, severalJudgesNote, stopSentences, unpricedNote } from './summary';

function budgetsOfRun({ maxToolCalls, maxWebSearches }: Pattern): string {
  return sentences(
    maxToolCalls === undefined
      ? t('The whole run has no limit on tool calls.')
      : t('The whole run makes at most {calls}.', { calls: quantity.toolCalls(maxToolCalls) }),
    maxWebSearches !== undefined && t('It makes at most {calls}.', { calls: quantity.webSearchCalls(maxWebSearches) }),
  );
}

function budgetsOfNode({ id = '', maxLoops, toolBudgets }: PatternNode): string[] {
  const node = code(id);
  return [
    ...(maxLoops ? [t('{node} has {attempts} a run.', { node, attempts: quantity.attempts(maxLoops) })] : []),
    ...toolBudgets.map(([tool, calls]) =>
      t('{node} has {calls} of {tool}.', { node, calls: quantity.calls(calls), tool: code(tool) }),
    ),
  ];
}

function pauses({ id = '', interruptBefore, interruptAfter }: PatternNode): string {
  const node = code(id);
  return sentences(
    interruptBefore && t('The run pauses before {node}.', { node }),
    interruptAfter && t('The run pauses after {node}.', { node }),
  );
}

function approvals({ edges }: Pattern, nodes: readonly PatternNode[]): string[] {
  const waiting = new Set(
    edges.filter(({ condition }) => condition.type === 'approvals_resolved').map(({ from }) => from),
  );
  return nodes
    .filter(({ id, mode }) => mode === 'plan' || waiting.has(id))
    .map(({ id = '', forceTool }) =>
      forceTool
        ? t('A person approves the {tool} calls of {node}.', { tool: code(forceTool), node: code(id) })
        : t('A person approves the tool calls of {node}.', { node: code(id) }),
    );
}

// Each of these ends a line of the contract with who enforces it. Claims about euleragent rest on its manual alone.
const byBoth = (line: string): string =>
  t('{line} *Enforced by the generated code, and by euleragent according to its manual.*', { line });
const byCode = (line: string): string => t('{line} *Enforced by the generated code; euleragent ignores it.*', { line });
const byEquipment = (line: string): string =>
  t(
    '{line} *Enforced by the generated code on the model and tools that you pass it, and by euleragent according to its manual.*',
    {
      line,
    },
  );

function peopleLines(graph: Graph, nodes: readonly PatternNode[]): string[] {
  const nodesAt = (vertices: readonly Vertex[]): Set<PatternNode> =>
    new Set(vertices.flatMap((vertex) => nodesOf(graph, vertex)));
  const skipped = nodesAt(skippedPauses(graph).pauses);
  const skippedByRuntime = nodesAt(hasStopRules(graph) ? skippedPauses(withoutStopRules(graph)).pauses : []);
  const pausesAt = (isMeant: (node: PatternNode) => boolean): string[] =>
    nodes.filter(isMeant).map(pauses).filter(Boolean);
  const line = (texts: readonly string[], by: (text: string) => string): string[] =>
    texts.length > 0 ? [by(t('**People:** {people}', { people: texts.join(' ') }))] : [];
  const lines = [
    ...line(
      pausesAt((node) => !skipped.has(node) && !skippedByRuntime.has(node)),
      byBoth,
    ),
    ...line(
      pausesAt((node) => !skipped.has(node) && skippedByRuntime.has(node)),
      (text) =>
        t(
          '{line} *Enforced by the generated code. On euleragent, which ignores `x-stop`, a forced run can end without it.*',
          { line: text },
        ),
    ),
    ...line(
      pausesAt((node) => skipped.has(node)),
      (text) => t('{line} *Not certain: a forced run can end without it.*', { line: text }),
    ),
    ...line(approvals(graph.pattern, nodes), byEquipment),
  ];
  return lines.length > 0 ? lines : [t('**People:** {people}', { people: t('No person is asked.') })];
}

function worstCaseLines(worstCase: WorstCase): string[] {
  const { withoutStop, cost, allExact } = worstCase;
  const factsOf = ({ steps, attempts, recursionLimit }: WorstCase): Record<string, string | number> => ({
    steps: quantity.steps(steps),
    calls: quantity.modelCalls(attempts),
    limit: recursionLimit,
  });
  const own = allExact
    ? t('**Worst case:** {steps} and {calls}; needs `recursion_limit` {limit}.', factsOf(worstCase))
    : t('**Worst case:** {steps} and {calls} (upper bounds); needs `recursion_limit` {limit}.', factsOf(worstCase));
  const differs = withoutStop.steps > worstCase.steps || withoutStop.attempts > worstCase.attempts;
  const unstopped = t(
    '**Without `x-stop`:** up to {steps} and {calls}; needs `recursion_limit` {limit}.',
    factsOf(withoutStop),
  );
  const figures = figuresOf(worstCase);
  const higherCost = figures.cost_without_stop;
  return [
    t('{line} *The generated code enforces the steps, and the calls of the model that you pass it.*', { line: own }),
    ...(differs ? [t('{line} *According to its manual, euleragent keeps to this.*', { line: unstopped })] : []),
    ...(cost === undefined
      ? []
      : [
          sentences(
            t('**Cost:** at most {cost} a run, in the unit of `x-cost`.', { cost: quantity.cost(cost) }),
            higherCost !== undefined && t('Without `x-stop`, at most {cost}.', { cost: quantity.cost(higherCost) }),
            unpricedNote(figures, code),
            t('*Enforced by nobody: it holds if the prices and the attempts do.*'),
          ),
        ]),
  ];
}

function exitsOf({ pattern }: Graph, judge: Vertex): string[] {
  return (judge.verdicts?.choices ?? [])
    .filter(({ link }) => !staysInLoop(link))
    .map(({ link }) =>
      t('{judge} gives {condition} (on to {target}).', {
        judge: code(judge.id),
        condition: code(pattern.edges[link.edge ?? 0].when.trim().replace(/\s+/g, ' ')),
        target: code(link.to.id),
      }),
    );
}

function loopLines(worstCase: WorstCase, loop: Loop): string[] {
  const { graph } = worstCase;
  const limit = graph.pattern.maxIterations ?? 0;
  const facts = { judges: listed(loop.judges.map(({ id }) => code(id))), times: quantity.times(limit), limit };
  const exits = loop.judges.flatMap((judge) => exitsOf(graph, judge));
  const skipped = skippedInWords(worstCase, loop, code);
  const terms = [
    loop.judges.length > 1
      ? t('**Bound:** {judges} each run at most {times} (`max_iterations: {limit}`).', facts)
      : t('**Bound:** {judges} runs at most {times} (`max_iterations: {limit}`).', facts),
    ...exits.map((exit) => t('**Ends when:** {exit}', { exit })),
    ...(exits.length === 0 ? [t('**Ends when:** the limit is reached: no answer takes an edge out.')] : []),
  ];
  const atLimit = skipped
    ? t(
        '**At the limit:** the run is forced to `finalize` with the work as it stands, not passed, and skips {skipped}.',
        { skipped },
      )
    : t('**At the limit:** the run is forced to `finalize` with the work as it stands, not passed.');
  const exempt = loop.judges.filter((judge) => guardOf(graph, judge).exit).map(({ id }) => code(id));
  const byWhoForces = (line: string): string =>
    exempt.length > 0
      ? t(
          '{line} *According to its manual, euleragent does this. So does the generated code, except at {judges}, where the stop rule applies.*',
          { line, judges: listed(exempt) },
        )
      : byBoth(line);
  const details = [
    ...terms.map(byBoth),
    byWhoForces(atLimit),
    ...stopSentences(graph, loop, code).map((stop) => byCode(t('**Stop rule:** {stop}', { stop }))),
    ...(loop.judges.length > 1 ? [severalJudgesNote()] : []),
  ];
  const cycles = listed(cyclesOf(graph, loop).map((cycle) => code(cycleText(cycle))));
  return [`- ${t('**Loop:** {cycles}', { cycles })}`, ...details.map((line) => `  - ${line}`)];
}

/** A short section for an AGENTS.md or a review. */
export function loopContract(worstCase: WorstCase): string {
  const { graph } = worstCase;
  const { pattern } = graph;
  const nodes = pattern.nodes.filter((_, node) => isReachable(graph, graph.vertexOfNode[node] ?? graph.finalize));
  const items = (...texts: string[]): string[] => texts.map((text) => `- ${text}`);
  const lines = [
    `## ${t('Loop contract: {id}', { id: prose(pattern.id) })}`,
    '',
    ...items(
      t('**Goal:** {description}', { description: prose(pattern.description) }),
      ...(pattern.finalArtifact
        ? [
            t('**Result:** {artifact}. *Enforced by nobody: a node has to write it.*', {
              artifact: code(pattern.finalArtifact),
            }),
          ]
        : []),
      ...worstCaseLines(worstCase),
    ),
    ...(graph.loops.length > 0
      ? graph.loops.flatMap((loop) => loopLines(worstCase, loop))
      : items(t('**Loops:** none; each node runs at most once.'))),
    ...items(
      byEquipment(
        t('**Budgets:** {budgets}', { budgets: [budgetsOfRun(pattern), ...nodes.flatMap(budgetsOfNode)].join(' ') }),
      ),
      ...peopleLines(graph, nodes),
    ),
  ];
  return `${lines.join('\n')}\n`;
}
