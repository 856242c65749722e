import { t } from '@vscode/l10n';
import type { CodeTarget, PictureFormat, Target } from '../api/options';
import type { Comparison } from '../api/results';
import type { Graph } from '../graph/graph';
import type { Run } from '../graph/run';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Layouter } from './picture/layout';
import type { Exported, Picture } from './picture/picture';

export function json(data: unknown): string {
  return `${JSON.stringify(data, undefined, 2)}\n`;
}

type Writer = (worstCase: WorstCase) => Promise<string>;

interface TargetSpec {
  /** For a menu. */
  describe(): { label: string; description: string };
  fileName(stem: string): string;
  /** With a `runtime`, code imports its shared part from that module. */
  write(worstCase: WorstCase, runtime?: string): Promise<string>;
}

// In each table the first is the default. Writers are loaded when first used, which keeps them out of the start-up.
export const TARGETS = {
  ir: {
    describe: () => ({ label: 'IR', description: 'JSON' }),
    fileName: (stem) => `${stem}.ir.json`,
    write: async (worstCase) => (await import('./ir')).irText(worstCase),
  },
  'langgraph-js': {
    describe: () => ({ label: t('LangGraph for JavaScript'), description: t('an ES module') }),
    fileName: (stem) => `${stem}.graph.mjs`,
    write: async (worstCase, runtime) =>
      (await import('./langgraph/javascript')).langGraphJavaScript(worstCase, runtime),
  },
  'langgraph-ts': {
    describe: () => ({ label: t('LangGraph for TypeScript'), description: t('a module with types') }),
    fileName: (stem) => `${stem}.graph.ts`,
    write: async (worstCase, runtime) =>
      (await import('./langgraph/javascript')).langGraphTypeScript(worstCase, runtime),
  },
  'langgraph-py': {
    describe: () => ({ label: t('LangGraph for Python'), description: t('a module') }),
    fileName: (stem) => `${stem.replace(/[^\p{L}\p{N}]/gu, '_')}_graph.py`,
    write: async (worstCase, runtime) => (await import('./langgraph/python')).langGraphPython(worstCase, runtime),
  },
} satisfies Record<Target, TargetSpec>;

/** The usual names of all the files that a pattern is exported to. */
export function exportNames(stem: string): string[] {
  return [...Object.values(TARGETS).map(({ fileName }) => fileName(stem)), `${stem}.svg`];
}

/** The part of the code that all patterns share, as a module. */
export const RUNTIMES = {
  'langgraph-js': async () => (await import('./langgraph/javascript')).javaScriptRuntime(),
  'langgraph-ts': async () => (await import('./langgraph/javascript')).typeScriptRuntime(),
  'langgraph-py': async () => (await import('./langgraph/python')).pythonRuntime(),
} satisfies Record<CodeTarget, () => Promise<string>>;

export const EXPLANATIONS = {
  text: async (worstCase) => (await import('./explain')).explanationText(worstCase),
  json: async (worstCase) => json((await import('./explain')).explanationData(worstCase)),
  markdown: async (worstCase) => (await import('./contract')).loopContract(worstCase),
} satisfies Record<string, Writer>;

export const RUN_REPORTS = {
  text: async (graph, run) => (await import('./run-report')).runText(graph, run),
  json: async (graph, run) => json((await import('./run-report')).runData(graph, run)),
} satisfies Record<string, (graph: Graph, run: Run) => Promise<string>>;

export const DIFFS = {
  text: async (comparison) => (await import('./diff/report')).diffText(comparison),
  json: async (comparison) => json(comparison),
  markdown: async (comparison) => (await import('./diff/report')).diffMarkdown(comparison),
} satisfies Record<string, (comparison: Comparison) => Promise<string>>;

export const PICTURES = {
  svg: async (picture, layOut) => ({ text: await (await import('./picture/export')).exportSvg(picture, layOut) }),
  mermaid: async (picture) => (await import('./picture/mermaid')).mermaid(picture),
} satisfies Record<PictureFormat, (picture: Picture, layOut: Layouter) => Promise<Exported>>;

export type RunFormat = keyof typeof RUN_REPORTS;
export type DiffFormat = keyof typeof DIFFS;
export type ExplanationFormat = keyof typeof EXPLANATIONS;
