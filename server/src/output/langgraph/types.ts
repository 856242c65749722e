// The types of a generated file that come from the pattern, in terms that TypeScript and Python both have.
import { type Graph, idsOf, routesOf, type Vertex } from '../../graph/graph';
import { FINALIZE } from '../../model/pattern';
import type { GraphNames } from './names';

export interface Field {
  readonly name: string;
  readonly type: string;
  readonly isOptional: boolean;
}

/** How one target language spells types. */
export interface TypeSyntax {
  /** The type for each `type` of a state key, and under `unknown` for a key that has none. */
  readonly values: Readonly<Record<string, string>>;
  readonly counts: string;
  readonly verdicts: string;
  readonly usage: string;
  readonly material: string;
  readonly boolean: string;
  readonly texts: string;
  oneOf(names: readonly string[]): string;
  handler(returned: string, mayReturnNothing: boolean): string;
  record(name: string, fields: readonly Field[]): string;
  alias(name: string, type: string): string;
  /** The record `whole`, which has these fields, with each of them optional. */
  partial(name: string, whole: string, fields: readonly Field[]): string;
}

/** Each judge's update type repeats the state keys. Past this many characters, it has only those in its `writes_state`. */
const MOST_REPEATED = 4_000_000;

const optional = (name: string, type: string): Field => ({ name, type, isOptional: true });
const required = (name: string, type: string): Field => ({ name, type, isOptional: false });

function answerFields(graph: Graph, judge: Vertex, syntax: TypeSyntax): Field[] {
  const testsScore = judge.out.some(({ condition }) => condition.type === 'score');
  return [
    required('route', syntax.oneOf(routesOf(graph, judge))),
    (testsScore ? required : optional)('score', syntax.values.float),
    optional('reason', syntax.values.string),
    optional('suggestions', syntax.texts),
  ];
}

/** `check_tone` gives `CheckToneUpdate`. An id that cannot be spelt so, or would be spelt like another, is numbered. */
function updateTypeNames(judges: readonly Vertex[]): Map<Vertex, string> {
  const taken = new Set(['Update', 'GraphUpdate', 'StateUpdate']);
  return new Map(
    judges.map((judge, i) => {
      const words = /^[A-Za-z][\w -]*$/.test(judge.id) ? judge.id.split(/[_ -]/) : [];
      const wanted = `${words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')}Update`;
      const name = taken.has(wanted) ? `Update${i + 1}` : wanted;
      taken.add(name);
      return [judge, name];
    }),
  );
}

export function patternTypes(graph: Graph, { vertices, state, renamedKeys }: GraphNames, syntax: TypeSyntax): string[] {
  const { record, handler, alias } = syntax;
  // A key whose merge combines writes starts out empty, and the others start out missing.
  const keys = Array.from(state, ([name, { type = 'unknown', merge = '' }]) =>
    (merge.endsWith('_write') ? optional : required)(name, syntax.values[type]),
  );
  const seen = [
    ...keys,
    required('__iteration_count__', syntax.counts),
    required('__verdicts__', syntax.verdicts),
    required('__forced_finalize__', syntax.boolean),
    optional('__usage__', syntax.usage),
    optional('__material__', syntax.material),
  ];
  const written = keys.map(({ name, type }) => optional(name, type));
  const inGraph = (name: string, same: string, fields: readonly Field[]): string =>
    renamedKeys.size === 0
      ? alias(name, same)
      : record(
          name,
          fields.map((field) => ({ ...field, name: renamedKeys.get(field.name) ?? field.name })),
        );

  const updateOf = updateTypeNames(vertices.filter(({ kind }) => kind === 'judge'));
  const repeated = updateOf.size * written.reduce((sum, { name, type }) => sum + name.length + type.length, 0);
  const byName = new Map(written.map((field) => [field.name, field]));
  const keysOf = ({ nodes }: Vertex): Field[] =>
    repeated > MOST_REPEATED
      ? [...new Set(graph.pattern.nodes[nodes[0]].writes)].flatMap((name) => byName.get(name) ?? [])
      : written;
  const judgeUpdates = Array.from(updateOf, ([judge, name]) => {
    const answer = answerFields(graph, judge, syntax);
    return record(name, [
      ...answer,
      ...keysOf(judge).filter((key) => !answer.some((field) => field.name === key.name)),
    ]);
  });
  const handlers = vertices.flatMap((vertex) => {
    const update = updateOf.get(vertex);
    const isForPerson = update !== undefined && graph.pattern.nodes[vertex.nodes[0]].interruptBefore;
    return idsOf(graph, vertex).map((id) =>
      (isForPerson ? optional : required)(id, handler(update ?? 'Update', !update)),
    );
  });
  handlers.push(optional(FINALIZE, handler('Update', true)));
  return [
    record('State', seen),
    record('Update', written),
    ...judgeUpdates,
    record('Handlers', handlers),
    syntax.partial('PartialHandlers', 'Handlers', handlers),
    inGraph('GraphState', 'State', seen),
    inGraph('GraphUpdate', 'Update', written),
  ];
}
