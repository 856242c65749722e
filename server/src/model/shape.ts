import type { ErrorObject } from 'ajv';
import { NONE } from '../syntax/none';
import {
  Ambiguous,
  child,
  isMap,
  type Path,
  type Primitive,
  type Step,
  setKey,
  type Value,
  type ValueMap,
} from '../syntax/value';
import type { Validator } from './generated/validators';
import { allows, allowsNumbers, type Schema, schemaUnder } from './schema';

/** A way in which the data departs from the schema. The rules put these into words. */
export type ShapeIssue = { readonly path: Path } & (
  | { readonly kind: 'missing-key'; readonly key: string }
  | { readonly kind: 'bad-value'; readonly keyword: string }
  | { readonly kind: 'unknown-key' }
  | { readonly kind: 'ambiguous'; readonly scalar: Ambiguous; readonly takenAs: Primitive }
);

export interface Shape {
  /** The value with every ambiguous scalar settled. */
  readonly data: Value;
  readonly issues: readonly ShapeIssue[];
}

export function checkShape(value: Value, schema: Schema | undefined, validate: Validator): Shape {
  const issues: ShapeIssue[] = [];
  const data = settle(value, schema, [], issues);
  if (!validate(data)) {
    const reported = new Set<string>();
    for (const error of validate.errors ?? []) {
      const issue = issueOf(error, data);
      const identity = JSON.stringify([issue.path, issue.kind === 'missing-key' && issue.key]);
      if (error.keyword !== 'if' && !reported.has(identity)) issues.push(issue);
      reported.add(identity);
    }
  }
  return { data, issues: issues.length > 0 ? issues : NONE };
}

function issueOf({ instancePath, keyword, params }: ErrorObject, data: Value): ShapeIssue {
  const path: Step[] = [];
  let at: Value | undefined = data;
  for (const segment of instancePath.split('/').slice(1)) {
    const step: Step = Array.isArray(at) ? Number(segment) : segment.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(step);
    at = child(at, step);
  }
  if (keyword === 'required') return { kind: 'missing-key', path, key: params.missingProperty };
  return {
    kind: 'bad-value',
    path: keyword === 'uniqueItems' ? [...path, Math.max(params.i, params.j)] : path,
    keyword,
  };
}

/** Names and text are taken as written; numbers and booleans as the runtime's YAML 1.1 reads them. */
function reading({ written, in11, in12 }: Ambiguous, schema: Schema | undefined): Primitive {
  if (!schema) return in11 ?? written;
  if (typeof in11 === 'boolean' && allows(schema, 'boolean')) return in11;
  return (allowsNumbers(schema) ? [in11, in12].find((value) => typeof value === 'number') : undefined) ?? written;
}

/** Whether a path ends in an `x-` key or is under a top-level one. Such keys are not reported as unknown. */
function isExtension(path: Path): boolean {
  return [path[0], path.at(-1)].some((step) => String(step).startsWith('x-'));
}

/** Replaces ambiguous scalars by their reading, and adds them and unknown keys to `issues`. Shares the rest. */
function settle(value: Value, schema: Schema | undefined, path: Step[], issues: ShapeIssue[]): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Ambiguous) {
    const takenAs = reading(value, schema);
    issues.push({ kind: 'ambiguous', path: [...path], scalar: value, takenAs });
    return takenAs;
  }
  let copy: Value[] | ValueMap | undefined;
  for (const step of isMap(value) ? Object.keys(value) : value.keys()) {
    path.push(step);
    const inner = schemaUnder(schema, step);
    if (!inner && schema?.properties && typeof step === 'string' && !isExtension(path))
      issues.push({ kind: 'unknown-key', path: [...path] });
    const written = child(value, step) ?? null;
    const settled = settle(written, inner, path, issues);
    path.pop();
    if (Object.is(settled, written)) continue;
    copy ??= isMap(value) ? { ...value } : [...value];
    if (isMap(copy)) setKey(copy, String(step), settled);
    else copy[Number(step)] = settled;
  }
  return copy ?? value;
}
