// Written by scripts/shared-code.mjs from the files in codegen/.

/** The code that is the same for every pattern. */
export interface SharedCode {
  /** The imports from libraries: of a single file, of a pattern's own part, and of the shared module. */
  readonly imports: { readonly single: string; readonly own: string; readonly module: string };
  /** What follows the pattern's constants and types: `buildGraph`, and the other public functions. */
  readonly entry: string;
  /** The shared types, and the one function that holds all else. */
  readonly shared: string;
  /** What follows that in the shared module. */
  readonly exports: string;
  /** The shared types that a pattern's own part uses, and those that it exports. */
  readonly types: { readonly used: readonly string[]; readonly exported: readonly string[] };
}

/** Changes with the release, and with any of the code. */
export const version: string;
export const javascript: SharedCode;
export const typescript: SharedCode;
export const python: SharedCode;
