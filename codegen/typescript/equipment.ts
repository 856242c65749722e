// The model and the tools that a graph was given, checked against the pattern as it is built.
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { own, show } from './names';
import { NODE_SETTINGS, NODES } from './pattern';
import type { BuildOptions, NodeSettings } from './types';

export const WEB_SEARCH = 'web.search';
/** These wait for a person in any mode. */
const LASTING_TOOLS = ['email.send', 'payment.charge', 'git.push', 'file.delete', 'shell.exec'];

/** `web.search`, `web_search` and `webSearch` are one tool, so that no spelling escapes a rule. */
const letters = (tool: string): string => tool.toLowerCase().replace(/[._-]/g, '');
export const isSameTool = (a: string, b: string): boolean => letters(a) === letters(b);
export const isLasting = (tool: string): boolean => LASTING_TOOLS.some((name) => isSameTool(name, tool));

export type Equipment = {
  modelOf(id: string): BaseChatModel | undefined;
  /** By the name that a provider accepts. */
  tools: Map<string, StructuredToolInterface>;
};

export const settingsOf = (id: string): NodeSettings | undefined => own<NodeSettings>(NODE_SETTINGS, id);

/** Providers refuse dots. */
export const safeName = (tool: string): string => tool.replaceAll('.', '_');

const NAMED_TOOLS = new Map(
  [
    WEB_SEARCH,
    ...LASTING_TOOLS,
    ...Object.values<NodeSettings>(NODE_SETTINGS).flatMap(({ runner, tool_call_budget: budget }) => [
      ...runner.exclude_tools,
      ...Object.keys(budget),
      ...(runner.force_tool === null ? [] : [runner.force_tool]),
    ]),
  ].map((name) => [letters(name), name]),
);

/** The name under which a tool's calls are counted: the pattern's, if it has one. */
export const countedName = (tool: string): string => NAMED_TOOLS.get(letters(tool)) ?? safeName(tool);

/** The name under which the model is offered a tool, if it was passed. */
export const offeredName = (tools: Equipment['tools'], tool: string): string | undefined =>
  [...tools.keys()].find((name) => isSameTool(name, tool));

function modelsIn(model: BuildOptions['model']): Equipment['modelOf'] {
  if (model === undefined) return () => undefined;
  if (typeof model === 'function') return model;
  if (typeof Object(model).invoke === 'function') return () => model as BaseChatModel;
  if (model instanceof Promise) throw new Error('The model is a promise. Await it first.');
  if (typeof model !== 'object' || model === null)
    throw new Error(`The model must be a LangChain chat model, or one for each node, and is ${show(model)}.`);
  const stray = Object.keys(model).filter((id) => !NODES.has(id));
  if (stray.length > 0) throw new Error(`There is a model for ${show(stray)}, which is no node that can run.`);
  return (id) => own(model as Record<string, BaseChatModel>, id);
}

/** Undefined for a graph that leaves everything to its handlers. */
export function equipmentIn({ model, tools }: BuildOptions): Equipment | undefined {
  if (model === undefined && tools === undefined) return undefined;
  const byName = new Map<string, StructuredToolInterface>();
  for (const tool of tools ?? []) {
    if (typeof tool?.name !== 'string' || typeof tool.invoke !== 'function')
      throw new Error('Each tool must be a LangChain tool, so that its calls can be run and counted here.');
    const taken = offeredName(byName, tool.name);
    if (taken !== undefined) throw new Error(`Two tools have the name ${show(taken)}.`);
    byName.set(safeName(tool.name), tool);
  }
  return { modelOf: modelsIn(model), tools: byName };
}

/** For a node that the model runs. */
export function checkEquipment(id: string, { modelOf, tools }: Equipment): void {
  const { kind, runner } = settingsOf(id) ?? {};
  if (typeof modelOf(id)?.withStructuredOutput !== 'function')
    throw new Error(
      `The model of ${show(id)} is no chat model. Pass it without withRetry, withFallbacks or bindTools: ` +
        'give it maxRetries, and pass the tools beside it.',
    );
  const forced = kind === 'llm' && runner?.force_tool;
  if (forced && offeredName(tools, forced) === undefined)
    throw new Error(`${show(id)} forces the tool ${show(forced)}. Pass a tool named ${show(safeName(forced))}.`);
}
