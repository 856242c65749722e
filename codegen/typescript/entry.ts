// The end of a pattern's own part: the shared code, with the pattern's types.
import * as shared from './build';
import type { GraphState, GraphUpdate, Handlers, PartialHandlers, State } from './pattern';
import type { BuildOptions, GraphOf, WithModel, WithoutStrayKeys } from './types';

export type Graph = GraphOf<GraphState, GraphUpdate>;

export function buildGraph<Given extends PartialHandlers>(
  handlers: Given & WithoutStrayKeys<Given, Handlers, State>,
  options: WithModel,
): Graph;
export function buildGraph<Given extends Handlers>(
  handlers: Given & WithoutStrayKeys<Given, Handlers, State>,
  options?: BuildOptions,
): Graph;
export function buildGraph(handlers: object, options?: BuildOptions): Graph {
  return shared.buildGraph(handlers, options) as Graph;
}
