// Types of validators.js, which the build compiles from the files in schemas/ with AJV.
import type { ErrorObject } from 'ajv';

export interface Validator {
  (data: unknown): boolean;
  errors?: ErrorObject[] | null;
}

/** Everything but the items of `nodes` and `edges`, which are checked one by one so that results can be kept. */
export const root: Validator;
export const node: Validator;
export const edge: Validator;
export const settings: Validator;
export const stop: Validator;
export const cost: Validator;
export const scenario: Validator;
