import type { WorstCase } from '../../graph/worst-case/worst-case';
import { text } from './literal';
import { graphNames } from './names';
import { type Constant, type Dialect, header, tables } from './tables';
import { patternTypes, type TypeSyntax } from './types';

const isRefused = (name: string): boolean =>
  /^(?:__pregel_|configurable$|checkpoint_(?:id|ns|map)$|langsmith:|branch:)/.test(name);

/** Type annotations for the constants whose type mypy cannot infer. */
const ANNOTATIONS: Partial<Record<Constant, string>> = {
  NODE_SETTINGS: 'dict[str, NodeSettings]',
  STATE: 'dict[str, str]',
  NODES: 'dict[str, _Judge | str]',
  GROUPS: 'dict[str, list[str]]',
  INTERRUPT_BEFORE: 'list[str]',
  INTERRUPT_AFTER: 'list[str]',
  NODE_NAMES: 'dict[str, str]',
  STATE_NAMES: 'dict[str, str]',
};

const PYTHON: Dialect = {
  comment: '#',
  indent: '    ',
  bracePadding: '',
  tuple: '()',
  table: ['{', '}'],
  row: (name, value) => `${name}: ${value}`,
  constant: (value) => (value === null ? 'None' : value ? 'True' : 'False'),
  field: text,
  plainNode: (to) => to,
  declare: (name, value) => `${name}${ANNOTATIONS[name] ? `: ${ANNOTATIONS[name]}` : ''} = ${value}`,
};

const TYPES: TypeSyntax = {
  values: {
    string: 'str',
    integer: 'int',
    float: 'float',
    list: 'list[Any]',
    dict: 'dict[str, Any]',
    files: 'dict[str, str]',
    unknown: 'Any',
  },
  counts: 'dict[str, int]',
  verdicts: 'list[Verdict]',
  boolean: 'bool',
  texts: 'list[str]',
  oneOf: (names) => `Literal[${names.map(text).join(', ')}]`,
  handler: (returned, mayReturnNothing) => `Handler[State, ${returned}${mayReturnNothing ? ' | None' : ''}]`,
  // TypedDict is called and not subclassed, because a key may be any text.
  record(name, fields) {
    const lines = fields.map(
      ({ name: key, type, isOptional }) => `    ${text(key)}: ${isOptional ? `NotRequired[${type}]` : type},\n`,
    );
    return `${name} = TypedDict("${name}", {\n${lines.join('')}})`;
  },
  alias: (name, type) => `${name}: TypeAlias = ${type}`,
};

export async function langGraphPython(worstCase: WorstCase): Promise<string> {
  const { python } = await import('./generated/shared');
  const names = graphNames(worstCase.graph, { node: isRefused, stateKey: isRefused });
  const own = [`\n${tables(worstCase, names, PYTHON)}`, ...patternTypes(worstCase.graph, names, TYPES)];
  return `${[header(worstCase, PYTHON), python.before, ...own, python.after].join('\n\n')}\n`;
}
