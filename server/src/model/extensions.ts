// The `x-` keys that this tool adds to the language. The runtime ignores them, and a file may use them for something
// else, so a value counts only if it has the shape that we expect.
import { child, isMap, type Value } from '../syntax/value';
import * as validators from './generated/validators';
import { schemaAt } from './schema';
import { checkShape, type ShapeIssue } from './shape';

export const STOP_KEY = 'x-stop';
export const COST_KEY = 'x-cost';
export const SCENARIOS_KEY = 'x-scenarios';
export type ExtensionKey = typeof STOP_KEY | typeof COST_KEY;

/** An `x-stop` as it is written. `graph/guard.ts` combines it with `max_iterations`. */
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

/** `misshapen` has the positions of the items that are no scenarios. */
export function readScenarios(items: readonly Value[], misshapen: ReadonlyMap<number, unknown>): Scenario[] {
  return items.flatMap((item, index) => (misshapen.has(index) ? [] : [{ ...(item as object), index } as Scenario]));
}

/** How the value departs from the shape that we expect. The paths are relative to the value. */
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

/** `ROUTE` or `ROUTE@SCORE`, where the name of a listed route may itself contain an `@`. */
export function splitAnswer(text: string, routes: readonly string[]): { route: string; score?: string } {
  const at = routes.includes(text) ? -1 : text.lastIndexOf('@');
  return at < 0 ? { route: text } : { route: text.slice(0, at), score: text.slice(at + 1) };
}
