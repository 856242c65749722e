// Written by scripts/shared-code.mjs from the files in codegen/.

/** The code that is the same in every generated file, around the part that comes from the pattern. */
export interface SharedCode {
  readonly before: string;
  readonly after: string;
}

export const javascript: SharedCode;
export const typescript: SharedCode;
export const python: SharedCode;
