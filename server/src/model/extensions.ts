// Our own `x-` keys, which the runtime ignores. A file may hold anything under them, so only our shape counts.
import { child, isMap, type Value } from '../syntax/value';
import * as validators from './generated/validators';
import { schemaAt } from './schema';
import { checkShape, type ShapeIssue } from './shape';

export const STOP_KEY = 'x-stop';
export const COST_KEY = 'x-cost';
export const SCENARIOS_KEY = 'x-scenarios';
export type ExtensionKey = typeof STOP_KEY | typeof COST_KEY;

/** As written. `graph/guard.ts` has what is in force. */
export interface StopRules {
  readonly runs?: number;
  readonly repeats?: number;
  readonly seconds?: number;
  readonly answer?: string;
}

export interface Scenario {
  /** Its position in `x-scenarios`. */
  readonly index: number;
  readonly name: string;
  readonly answers: readonly string[];
  readonly visits?: readonly string[];
  readonly outcome?: 'finished' | 'forced';
}

/** The paths start at the item. */
export function scenarioIssues(item: Value): readonly ShapeIssue[] {
  return checkShape(item, schemaAt([SCENARIOS_KEY, 0]), validators.scenario).issues;
}

export function readScenarios(root: Value): Scenario[] {
  const written = child(root, SCENARIOS_KEY);
  return (Array.isArray(written) ? written : []).flatMap((item, index) =>
    scenarioIssues(item).length === 0 ? [{ ...(item as object), index } as Scenario] : [],
  );
}

/** The paths start at the key's value. */
export function extensionIssues(key: ExtensionKey, value: Value): readonly ShapeIssue[] {
  return checkShape(value, schemaAt(['nodes', 0, key]), key === STOP_KEY ? validators.stop : validators.cost).issues;
}

function wellShaped(node: Value, key: ExtensionKey): Value | undefined {
  const value = child(node, key);
  return value !== undefined && extensionIssues(key, value).length === 0 ? value : undefined;
}

export function readStop(node: Value): StopRules | undefined {
  const written = wellShaped(node, STOP_KEY);
  if (!isMap(written)) return undefined;
  const { runs, repeats, seconds, then: answer } = written;
  return { runs, repeats, seconds, answer } as StopRules;
}

export function readCost(node: Value): number | undefined {
  return wellShaped(node, COST_KEY) as number | undefined;
}

/** `ROUTE` or `ROUTE@SCORE`, where a route may have an `@` of its own. */
export function splitAnswer(text: string, routes: readonly string[]): { route: string; score?: string } {
  const at = routes.includes(text) ? -1 : text.lastIndexOf('@');
  return at < 0 ? { route: text } : { route: text.slice(0, at), score: text.slice(at + 1) };
}
