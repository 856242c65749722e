// A pattern's settings as a flat map, in which two ways to write the same thing are the same.
import { COST_KEY, SCENARIOS_KEY, type Scenario, STOP_KEY } from '../../model/extensions';
import type { Pattern } from '../../model/pattern';
import { type Schema, schemaAt, schemaUnder } from '../../model/schema';
import { byKey } from '../../syntax/by-key';
import { child, isMap, type Value } from '../../syntax/value';

/** By a key's path, as in `runner.max_loops`. */
export type Settings = ReadonlyMap<string, Value>;

/** Top-level keys that only describe the pattern, or are compared as its graph. */
const NOT_SETTINGS = ['id', 'version', 'category', 'description', 'nodes', 'edges'];

function flatten(value: Value | undefined, schema: Schema | undefined, path: string): [string, Value][] {
  if (isMap(value)) {
    // The keys of a map such as `state_schema` are the author's names, whatever they start with.
    const isAuthorsExtension = (key: string): boolean => key.startsWith('x-') && !schemaUnder(schema, key);
    return Object.entries(value).flatMap(([key, inner]) =>
      isAuthorsExtension(key) ? [] : flatten(inner, schemaUnder(schema, key), path ? `${path}.${key}` : key),
    );
  }
  if (value === undefined || value === null || value === schema?.default) return [];
  if (!Array.isArray(value) || !schema?.items) return [[path, value]];
  // No list of names in the language has an order that matters.
  return value.length > 0 ? [[path, value.map(String).sort()]] : [];
}

function without(value: Value | undefined, keys: readonly string[]): Value {
  return isMap(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key))) : null;
}

export function nodeSettings({ data, nodes }: Pattern, node: number): Settings {
  const { stop, cost } = nodes[node];
  const ignored = [...(stop ? [] : [STOP_KEY]), ...(cost === undefined ? [COST_KEY] : [])];
  return new Map(flatten(without(child(data.nodes, node), ['id', ...ignored]), schemaAt(['nodes', 0]), ''));
}

/** Scenarios are matched by name. The order of their answers and visits matters. */
function scenarioSettings(scenarios: readonly Scenario[]): [string, Value][] {
  return [...byKey(scenarios.map((scenario) => [scenario.name, scenario]))].flatMap(([name, alike]) =>
    alike.flatMap(({ answers, visits, outcome }, i) =>
      Object.entries({ answers: [...answers], visits: visits && [...visits], outcome }).flatMap(
        ([key, value]): [string, Value][] =>
          value === undefined ? [] : [[`${SCENARIOS_KEY}.${name}${i > 0 ? ` (${i + 1})` : ''}.${key}`, value]],
      ),
    ),
  );
}

export function patternSettings({ data, groups, scenarios }: Pattern): Settings {
  const ofGroups = groups.flatMap(({ id, branches, join = null }) =>
    flatten({ branches: [...branches], join }, schemaAt(['parallel_groups', 0]), `parallel_groups.${id}`),
  );
  const others = flatten(without(data, [...NOT_SETTINGS, 'parallel_groups', SCENARIOS_KEY]), schemaAt([]), '');
  return new Map([...others, ...ofGroups, ...scenarioSettings(scenarios)]);
}
