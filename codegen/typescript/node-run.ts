// One run of one node. Every model call and tool call goes through here, and is held to the pattern's budgets.
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { getConfig, isCommand } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { type Action, type Decision, decisionsOn } from './approvals';
import { countedName, type Equipment, isLasting, isSameTool, offeredName, safeName, WEB_SEARCH } from './equipment';
import type { Journal, Outcome } from './journal';
import { MATERIAL, own, show, USAGE } from './names';
import { MAX_TOTAL_TOOL_CALLS, MAX_WEB_SEARCH_CALLS } from './pattern';
import { Questions } from './questions';
import type { Material, NodeSettings, Usage, Values, Write } from './types';
import { addUsage, noUsage } from './usage';

/** What becomes of a call that was proposed. Without a refusal, `action` is run. */
export type Ruling = { action: Action; refusal?: string | undefined; isEdited?: boolean };
type ToolResult = { text: string; artifact?: unknown; isCommand?: boolean };
/** A model's answer. `fault` is why it could not be read. */
export type Reply = { message?: AIMessage; parsed?: unknown; fault?: string };

const identityOf = ({ name, args }: Action): string => show([safeName(name), Object.entries(args).sort()]);
const oneCall = ({ name }: Action, count: number): Partial<Usage> => ({ tool_calls: { [countedName(name)]: count } });

/** Some models throw on structured output that they cannot parse. Any other error is no answer, and costs no attempt. */
const isParseError = (error: unknown): boolean =>
  error instanceof SyntaxError ||
  Object(error).lc_error_code === 'OUTPUT_PARSING_FAILURE' ||
  Object(error).llmOutput !== undefined;

/** A tool that fails has been called all the same, and its error is its result. */
async function runTool(tool: StructuredToolInterface, args: Values): Promise<ToolResult> {
  const { signal } = getConfig();
  signal?.throwIfAborted();
  const call = new AIMessage({ content: '', tool_calls: [{ id: crypto.randomUUID(), name: tool.name, args }] });
  const output = await new ToolNode([tool]).invoke({ messages: [call] });
  if ([output].flat().some(isCommand)) return { text: '', isCommand: true };
  const [{ text, artifact, status }] = Object(output).messages;
  return status === 'error' && signal?.aborted
    ? { text: 'The run was stopped during this call. Whether it took effect is not known.' }
    : { text, artifact };
}

export class NodeRun {
  readonly id: string;
  readonly settings: NodeSettings;
  readonly model: BaseChatModel | undefined;
  /** Those that the node may call, by the name that a provider accepts. */
  readonly tools: Map<string, StructuredToolInterface>;
  /** The name under which `force_tool` is offered. */
  readonly forced: string | undefined;
  /** Text for later nodes, beside what the tools have found. */
  readonly notes: Material[] = [];
  /** A handler's tool calls that wait for a person, by their task and content. */
  readonly pauses = new Map<string, unknown>();
  readonly #journal: Journal;
  readonly #questions: Questions;
  readonly #before: Usage;
  readonly #asked = new Map<string, number>();
  readonly #underWay = new Set<Promise<unknown>>();
  #callsUnderWay = 0;

  constructor(id: string, settings: NodeSettings, equipment: Equipment, journal: Journal, state: Values) {
    this.id = id;
    this.settings = settings;
    this.model = equipment.modelOf(id);
    const { exclude_tools: excluded, force_tool: forced } = settings.runner;
    const isAllowed = (name: string): boolean =>
      !excluded.some((other) => isSameTool(other, name)) && this.#budgetOf(name) > 0;
    this.tools = new Map([...equipment.tools].filter(([name]) => isAllowed(name)));
    this.forced = forced === null ? undefined : (offeredName(equipment.tools, forced) ?? forced);
    this.#journal = journal;
    this.#questions = new Questions(id, journal);
    this.#before = (state[USAGE] as Usage | undefined) ?? noUsage();
  }

  get attempts(): number {
    return this.settings.calls_model ? this.settings.runner.max_loops : 0;
  }

  /** A key for the journal that is the same when the node runs again, and differs for each time that it is asked for. */
  keyFor(...parts: unknown[]): string {
    const key = show([this.id, ...parts]);
    const count = (this.#asked.get(key) ?? 0) + 1;
    this.#asked.set(key, count);
    return `${key} ${count}`;
  }

  /** How many more calls of a tool the budgets allow. `pending` is not in the journal yet. */
  callsLeft(tool: string, pending: Usage = noUsage()): number {
    const [here, inRun] = [this.#used(pending, this.id), this.#used(addUsage(this.#before, pending))];
    const calls = ({ tool_calls: counts }: Usage): number => own(counts, countedName(tool)) ?? 0;
    const all = Object.values(inRun.tool_calls).reduce((sum, count) => sum + count, 0);
    const searches = isSameTool(tool, WEB_SEARCH) ? MAX_WEB_SEARCH_CALLS : null;
    const left = (cap: number | null, used: number): number => (cap ?? Number.POSITIVE_INFINITY) - used;
    return Math.min(
      left(this.#budgetOf(tool), calls(here)),
      left(MAX_TOTAL_TOOL_CALLS, all),
      left(searches, calls(inRun)),
    );
  }

  /** One attempt. Undefined if the node has none left. */
  async callModel<T extends Reply>(key: string, call: () => Promise<T>): Promise<T | Reply | undefined> {
    const isSpent = this.#used(noUsage(), this.id).model_calls + this.#callsUnderWay >= this.attempts;
    if (this.#journal.valueAt(key) === undefined && isSpent) return undefined;
    const attempt = async (): Promise<Outcome<T | Reply>> => {
      getConfig()?.signal?.throwIfAborted();
      const value = await call().catch((error): Reply => {
        if (!isParseError(error)) throw error;
        return { fault: 'It is not valid JSON.' };
      });
      const { input_tokens = 0, output_tokens = 0, total_tokens } = Object(value.message?.usage_metadata);
      const tokens = total_tokens === undefined ? {} : { [this.id]: { input_tokens, output_tokens, total_tokens } };
      return { value, used: { model_calls: 1, tokens } };
    };
    this.#callsUnderWay++;
    return this.#tracked(this.#journal.once(this.id, key, attempt).finally(() => this.#callsUnderWay--));
  }

  /** Holds the calls to the budgets, and then asks a person about those that need it. */
  async #rulingsOn(key: string, proposed: Action[]): Promise<Ruling[]> {
    const journal = this.#journal;
    const admitted = await journal.once(this.id, `${key}/admitted`, () => this.#admit(proposed));
    const needsPerson = ({ action, refusal }: Ruling): boolean =>
      refusal === undefined && (this.settings.needs_approval || isLasting(action.name));
    const asked = admitted.filter(needsPerson);
    if (asked.length === 0) return admitted;
    const decisions = await decisionsOn(
      this.#questions,
      this.id,
      key,
      asked.map(({ action }) => action),
    );
    return journal.once(this.id, `${key}/decided`, () =>
      this.#decide(
        admitted,
        admitted.map((ruling) => decisions[asked.indexOf(ruling)]),
      ),
    );
  }

  async #resultOf(key: string, { action, refusal, isEdited }: Ruling): Promise<ToolResult> {
    const tool = this.tools.get(action.name);
    if (refusal !== undefined || !tool) return { text: `Not run: ${refusal ?? 'there is no such tool.'}` };
    const result = await this.#journal.once(this.id, `${key}/result`, async () => {
      const value = await this.#questions.apart(key, () => runTool(tool, action.args));
      return { value, found: { node: this.id, tool: countedName(action.name), args: action.args, text: value.text } };
    });
    if (result.isCommand)
      throw new Error(
        `The tool ${show(tool.name)} has run and returned a Command, which cannot be applied. Return a value.`,
      );
    const notice = `A person replaced your call with ${action.name} ${show(action.args)}. Do not repeat yours.`;
    return isEdited ? { ...result, text: `${notice}\n${result.text}` } : result;
  }

  /** What the model is told of each call. They run in their order, as one may depend on the last. */
  callTools(key: string, proposed: Action[]): Promise<ToolResult[]> {
    const callAll = async (): Promise<ToolResult[]> => {
      const results: ToolResult[] = [];
      for (const [i, ruling] of (await this.#rulingsOn(key, proposed)).entries())
        results.push(await this.#resultOf(`${key}/${i}`, ruling));
      return results;
    };
    return this.#tracked(callAll());
  }

  /** A node that pauses for one call must first let those beside it reach the journal, or they would run again. */
  async settled(): Promise<void> {
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  #tracked<T>(call: Promise<T>): Promise<T> {
    const tracked = call.finally(() => this.#underWay.delete(tracked));
    this.#underWay.add(tracked);
    return tracked;
  }

  get found(): Material[] {
    return this.#journal.entries(this.id).flatMap(({ found }) => found ?? []);
  }

  get writes(): Write[] {
    return [
      [USAGE, this.#used(noUsage(), this.id)],
      [MATERIAL, [...this.found, ...this.notes]],
    ];
  }

  #budgetOf(tool: string): number {
    const budgets = Object.entries(this.settings.tool_call_budget).filter(([name]) => isSameTool(name, tool));
    return Math.min(...budgets.map(([, calls]) => calls));
  }

  #used(start: Usage, node?: string): Usage {
    return this.#journal.entries(node).reduce((sum, { used }) => (used ? addUsage(sum, used) : sum), start);
  }

  #refusalOf(action: Action, pending: Usage): string | undefined {
    if (!this.tools.has(action.name)) return `this step cannot use a tool named ${show(action.name)}.`;
    return this.callsLeft(action.name, pending) > 0
      ? undefined
      : `the budget for ${action.name} is used up. Go on without it.`;
  }

  #admit(proposed: Action[]): Outcome<Ruling[]> {
    const rejected = this.#journal.entries(this.id).flatMap((entry) => entry.rejected ?? []);
    let used = noUsage();
    const value = proposed.map(({ name, args }): Ruling => {
      const action = { name: safeName(name), args };
      const refusal = rejected.includes(identityOf(action))
        ? 'a person has already turned this call down.'
        : this.#refusalOf(action, used);
      if (refusal === undefined) used = addUsage(used, oneCall(action, 1));
      return { action, refusal };
    });
    return { value, used };
  }

  /** The calls that are rejected or replaced give their share back first, so that an edit can use it. */
  #decide(admitted: Ruling[], decisions: (Decision | undefined)[]): Outcome<Ruling[]> {
    const dropped = admitted
      .filter((_, i) => (decisions[i]?.type ?? 'approve') !== 'approve')
      .map(({ action }) => action);
    let used = dropped.reduce((sum, action) => addUsage(sum, oneCall(action, -1)), noUsage());
    const value = admitted.map((ruling, i): Ruling => {
      const decision = decisions[i];
      if (decision?.type === 'reject')
        return { ...ruling, refusal: `a person rejected this call. ${decision.message ?? ''}`.trim() };
      if (decision?.type !== 'edit') return ruling;
      const action = { name: safeName(decision.editedAction.name), args: decision.editedAction.args };
      const refusal = this.#refusalOf(action, used);
      if (refusal !== undefined) return { action, refusal: `a person replaced this call, but ${refusal}` };
      used = addUsage(used, oneCall(action, 1));
      return { action, isEdited: true };
    });
    return { value, used, rejected: dropped.map(identityOf) };
  }
}
