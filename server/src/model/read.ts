import { byKey } from '../syntax/by-key';
import type { YamlDocument } from '../syntax/document';
import { locate, resolve } from '../syntax/locate';
import { NONE } from '../syntax/none';
import { child, isMap, type Value, type ValueMap } from '../syntax/value';
import { parseCondition } from './condition';
import { readCost, readScenarios, readStop, SCENARIOS_KEY } from './extensions';
import * as validators from './generated/validators';
import { type ReadList, readList } from './list';
import type { Artifact, ParallelGroup, Pattern, PatternEdge, PatternNode, StateKey } from './pattern';
import { PATTERN_SCHEMA, schemaAt } from './schema';
import { checkShape, type ShapeIssue } from './shape';

type Maybe = Value | undefined;

const NOTHING_DAMAGED = (): boolean => false;

/** A number or boolean is read as a name too. It has a schema error already, and must not also count as missing. */
function name(value: Maybe): string | undefined {
  return typeof value === 'object' || value === undefined || value === '' ? undefined : String(value);
}

function names(value: Maybe): readonly string[] | undefined {
  if (value === undefined) return undefined;
  return Array.isArray(value) ? value.map((item) => name(item) ?? '') : [''];
}

function count(value: Maybe, least = 0): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value >= least ? value : undefined;
}

function entries(value: Maybe): [string, Value][] {
  return isMap(value) ? Object.entries(value) : [];
}

const PRIMARY = ['artifacts', 'primary'];

function readArtifacts(artifacts: Maybe): readonly Artifact[] {
  if (artifacts === undefined) return NONE;
  const secondary = (names(child(artifacts, 'secondary')) ?? NONE).map((file, i) => ({
    name: file,
    path: ['artifacts', 'secondary', i],
  }));
  return [{ name: name(child(artifacts, 'primary')) ?? '', path: PRIMARY }, ...secondary].filter(
    (artifact) => artifact.name !== '',
  );
}

function readNode(node: Value): PatternNode {
  const kind = child(node, 'kind');
  const runner = child(node, 'runner');
  const mode = runner === undefined || isMap(runner) ? (child(runner, 'mode') ?? 'execute') : undefined;
  const budgets = entries(child(child(node, 'guardrails'), 'tool_call_budget'));
  return {
    id: name(child(node, 'id')),
    kind: kind === 'llm' || kind === 'judge' ? kind : undefined,
    routes: names(child(child(node, 'judge'), 'route_values')),
    mode: mode === 'execute' || mode === 'plan' ? mode : undefined,
    maxLoops: count(child(runner, 'max_loops'), 1),
    forceTool: name(child(runner, 'force_tool')),
    excludedTools: names(child(runner, 'exclude_tools')) ?? NONE,
    minProposals: count(child(runner, 'min_proposals')),
    toolBudgets:
      budgets.length > 0 ? budgets.filter((entry): entry is [string, number] => count(entry[1]) !== undefined) : NONE,
    artifacts: readArtifacts(child(node, 'artifacts')),
    interruptBefore: child(node, 'interrupt_before') === true,
    interruptAfter: child(node, 'interrupt_after') === true,
    reads: names(child(node, 'reads_state')),
    writes: names(child(node, 'writes_state')),
    stop: readStop(node),
    cost: readCost(node),
  };
}

function readEdge(edge: Value): PatternEdge {
  const written = child(edge, 'when');
  const when =
    written === undefined
      ? 'true'
      : typeof written === 'string' || typeof written === 'boolean'
        ? String(written)
        : undefined;
  return {
    from: name(child(edge, 'from')),
    to: name(child(edge, 'to')),
    when: when ?? '',
    condition: when === undefined ? { type: 'unreadable' } : parseCondition(when),
  };
}

function readGroup(group: Value): ParallelGroup {
  return {
    id: name(child(group, 'id')),
    branches: names(child(group, 'branches')) ?? NONE,
    join: name(child(group, 'join')),
  };
}

function readState(schema: Value): Map<string, StateKey> {
  const allowed = (key: Value, field: string): string | undefined => {
    const value = name(child(key, field));
    return value !== undefined && schemaAt(['state_schema', '', field])?.enum?.includes(value) ? value : undefined;
  };
  return new Map(
    entries(schema).map(([key, value]) => [key, { type: allowed(value, 'type'), merge: allowed(value, 'merge') }]),
  );
}

/** The root with one placeholder in each list that `readList` checks item by item, so that no item is checked twice. */
function withoutItems(root: Value): Value {
  if (!isMap(root)) return root;
  const shallow = { ...root };
  for (const key of ['nodes', 'edges', SCENARIOS_KEY]) {
    const list = child(root, key);
    if (Array.isArray(list) && list.length > 0) shallow[key] = [null];
  }
  return shallow;
}

/** Tells whether a name occurs in the parts of the file that have syntax errors. */
function damagedTextSearch({ text, damaged }: YamlDocument): (name: string) => boolean {
  if (damaged.length === 0) return NOTHING_DAMAGED;
  const wordsOf = (source: string): string[] => source.normalize().match(/[^\s,:[\]{}"'#&*=]+/g) ?? [];
  const words = new Set(damaged.flatMap(({ start, end }) => wordsOf(text.slice(start, end))));
  return (wanted) => (/^\w+$/.test(wanted) ? words.has(wanted) : wordsOf(wanted).every((word) => words.has(word)));
}

type Scenarios = Pick<Pattern, 'scenarios' | 'misshapenScenarios'>;

/** What is kept of a pattern for reading its next version. */
interface Lists {
  readonly nodes: ReadList<PatternNode>;
  readonly edges: ReadList<PatternEdge>;
  readonly scenarioItems: ReadList<Value>;
  readonly scenarios: Scenarios;
}

const listsOf = new WeakMap<Pattern, Lists>();

const isAmbiguity = ({ kind }: ShapeIssue): boolean => kind === 'ambiguous';

function scenariosIn({ items, issues }: ReadList<Value>): Scenarios {
  const faults = issues.filter((issue) => !isAmbiguity(issue));
  const misshapenScenarios = byKey(
    faults.map((issue) => [Number(issue.path[1]), { ...issue, path: issue.path.slice(2) }]),
  );
  return { scenarios: readScenarios(items, misshapenScenarios), misshapenScenarios };
}

/** `earlier` is used only as a cache. */
export function readPattern(document: YamlDocument, earlier?: Pattern): Pattern {
  const shape = checkShape(withoutItems(document.value), PATTERN_SCHEMA, validators.root);
  const data = isMap(shape.data) ? shape.data : {};
  const known = earlier && listsOf.get(earlier);
  const nodes = readList(document.value, 'nodes', validators.node, readNode, known?.nodes);
  const edges = readList(document.value, 'edges', validators.edge, readEdge, known?.edges);
  const scenarioItems = readList(
    document.value,
    SCENARIOS_KEY,
    validators.scenario,
    (item) => item,
    known?.scenarioItems,
  );
  const scenarios = scenarioItems === known?.scenarioItems ? known.scenarios : scenariosIn(scenarioItems);
  if (Array.isArray(data.nodes)) data.nodes = nodes.settled;
  if (Array.isArray(data.edges)) data.edges = edges.settled;
  if (Array.isArray(data[SCENARIOS_KEY])) data[SCENARIOS_KEY] = scenarioItems.settled;
  // An `x-` key may hold anything, so a misshapen scenario is no fault of the pattern.
  const issues = shape.issues.concat(nodes.issues, edges.issues, scenarioItems.issues.filter(isAmbiguity));
  const { defaults, parallel_groups: groups, state_schema: state, finalize } = data as Partial<ValueMap>;
  const limit = child(defaults, 'max_iterations') ?? null;
  const isInDamagedText = damagedTextSearch(document);
  const isFaulty = (...path: string[]): boolean =>
    issues.some(
      (issue) =>
        issue.kind === 'bad-value' &&
        issue.path.length === path.length &&
        path.every((key, i) => issue.path[i] === key),
    );
  const pattern: Pattern = {
    data,
    issues,
    id: name(data.id) ?? '',
    description: name(data.description) ?? '',
    maxIterations: isFaulty('defaults', 'max_iterations') ? undefined : count(limit, 1),
    setsMaxIterations: limit !== null || isFaulty('defaults') || ['defaults', 'max_iterations'].some(isInDamagedText),
    maxToolCalls: count(child(defaults, 'max_total_tool_calls')),
    maxWebSearches: count(child(defaults, 'max_web_search_calls')),
    nodes: nodes.items,
    edges: edges.items,
    groups: Array.isArray(groups) ? groups.map(readGroup) : NONE,
    state: isMap(state) ? readState(state) : undefined,
    finalArtifact: name(child(finalize, 'artifact')),
    ...scenarios,
    isInDamagedText,
    writtenAt: (path) => {
      const { start, end } = resolve(document, locate(document, path).node);
      return document.text.slice(start, end);
    },
  };
  listsOf.set(pattern, { nodes, edges, scenarioItems, scenarios });
  return pattern;
}
