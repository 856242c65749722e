import type { WorstCase } from '../graph/worst-case/worst-case';

export function json(data: unknown): string {
  return `${JSON.stringify(data, undefined, 2)}\n`;
}

type Writer = (worstCase: WorstCase) => Promise<string>;

// Each is loaded when first used, which keeps it out of the start-up of the server and of `validate`.
export const TARGETS = {
  ir: async (worstCase) => json((await import('./ir')).intermediateRepresentation(worstCase)),
  'langgraph-js': async (worstCase) => (await import('./langgraph/javascript')).langGraphJavaScript(worstCase),
  'langgraph-py': async (worstCase) => (await import('./langgraph/python')).langGraphPython(worstCase),
} satisfies Record<string, Writer>;

export const EXPLANATIONS = {
  text: async (worstCase) => (await import('./explain')).explanationText(worstCase),
  json: async (worstCase) => json((await import('./explain')).explanationData(worstCase)),
  markdown: async (worstCase) => (await import('./contract')).loopContract(worstCase),
} satisfies Record<string, Writer>;

export type Target = keyof typeof TARGETS;
export type ExplanationFormat = keyof typeof EXPLANATIONS;
