import type { Severity } from './results';

export type CodeTarget = 'langgraph-js' | 'langgraph-ts' | 'langgraph-py';
export type Target = 'ir' | CodeTarget;
export type PictureFormat = 'svg' | 'mermaid';
export type Language = 'en' | 'ko';

export interface CheckOptions {
  /** The name in the result. Nothing is read from it. The default is `<stdin>`. */
  readonly path?: string;
  /** What a `.pattern-yaml.json` holds. Its `include` and `exclude` have no effect on a text. */
  readonly settings?: {
    readonly rules?: Readonly<Record<string, Severity | 'off'>>;
    readonly recursionLimit?: number;
    readonly maxModelCalls?: number | null;
    readonly maxCost?: number | null;
    readonly include?: readonly string[];
    readonly exclude?: readonly string[];
  };
}

/** The judges' answers in order, each `ROUTE` or `ROUTE@SCORE`; or the longest run. */
export type SimulateOptions =
  | { readonly answers: readonly string[]; readonly worst?: false }
  | { readonly worst: true; readonly answers?: undefined };

export interface CompileOptions {
  /** The default is `ir`. */
  readonly target?: Target;
  /** The module to import the shared part from, such as `./pattern_runtime.mjs`. By default the file holds that part. */
  readonly runtime?: string;
}

export interface RuntimeOptions {
  readonly target: CodeTarget;
}

export interface GraphOptions extends CheckOptions {
  /** The default is `svg`. */
  readonly format?: PictureFormat;
}

export interface TraceOptions {
  /** The text of a pattern to follow the run through. */
  readonly pattern?: string;
}

export interface NamedRecording {
  /** How the result names it. */
  readonly path: string;
  readonly recording: string | AsyncIterable<Uint8Array | string>;
}
