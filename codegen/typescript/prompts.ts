// What the model is told about a node, and the shapes of the answers that it is asked for.
import { type BaseMessage, HumanMessage, SystemMessage } from '@langchain/core/messages';
import { isRecord } from './approvals';
import { historyOf } from './guard';
import { MATERIAL, own, show, stateName } from './names';
import { PATTERN, STATE } from './pattern';
import type { Material, NodeSettings, Values } from './types';

export const HAS_ARTIFACTS = STATE.get('artifacts') === 'merge_by_name';

/** For each type of a state key: its JSON schema, and whether a value has it. */
export const STATE_TYPES: Record<string, [schema: Values, holds: (value: unknown) => boolean]> = {
  string: [{ type: 'string' }, (value) => typeof value === 'string'],
  integer: [{ type: 'integer' }, Number.isInteger],
  float: [{ type: 'number' }, Number.isFinite],
  list: [{ type: 'array', items: { type: 'string' } }, Array.isArray],
  dict: [{ type: 'object' }, isRecord],
};

export function objectSchema(title: string, description: string, properties: Values): Values {
  return {
    title,
    description,
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : show(value));

function section(tag: string, name: string | undefined, value: unknown): string[] {
  if (value === undefined || value === null || value === '') return [];
  return [`<${tag}${name === undefined ? '' : ` name=${show(name)}`}>\n${asText(value)}\n</${tag}>`];
}

export const artifactsIn = (state: Values): Values => Object(HAS_ARTIFACTS ? state[stateName('artifacts')] : {});

function materialIn(state: Values): string[] {
  const all = (state[MATERIAL] ?? []) as Material[];
  return all.flatMap((item, i) => {
    if (item.tool !== undefined) return section('tool_result', `${item.tool} ${show(item.args)}`, item.text);
    const isReplaced = all.slice(i + 1).some(({ node, tool }) => node === item.node && tool === undefined);
    return isReplaced ? [] : section('earlier_step', item.node, item.text);
  });
}

function critiqueIn(state: Values): string[] {
  const verdict = historyOf(state).verdicts.at(-1);
  if (!verdict) return [];
  const { judge, route, reason, suggestions } = verdict;
  const lines = [
    `Verdict: ${route}`,
    ...(reason ? [asText(reason)] : []),
    ...suggestions.map((one) => `- ${asText(one)}`),
  ];
  return section('last_critique', judge, lines.join('\n'));
}

/** `duty` says what to answer. */
export function briefing(id: string, settings: NodeSettings, state: Values, duty: string[]): BaseMessage[] {
  const role = [`You are the step ${show(id)} of a workflow: ${PATTERN.description}`, settings.prompt, ...duty];
  const work = [
    ...section('task', undefined, STATE.has('task') ? state[stateName('task')] : undefined),
    ...Object.entries(artifactsIn(state)).flatMap(([name, text]) => section('artifact', name, text)),
    ...settings.reads_state.flatMap((key) => section('state', key, own(state, stateName(key)))),
    ...materialIn(state),
    ...critiqueIn(state),
  ];
  return [new SystemMessage(role.filter(Boolean).join('\n\n')), new HumanMessage(work.join('\n\n') || 'Begin.')];
}

export const tryAgain = (fault: string): BaseMessage =>
  new HumanMessage(`Your answer could not be used. ${fault} Answer again.`);
