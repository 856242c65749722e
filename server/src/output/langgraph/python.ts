import type { WorstCase } from '../../graph/worst-case/worst-case';
import { type Language, patternFile, sharedModule } from './forms';
import { text } from './literal';
import { graphNames } from './names';
import { type Constant, type Dialect, header, tables } from './tables';
import { patternTypes, type TypeSyntax } from './types';

const isRefused = (name: string): boolean =>
  /^(?:__pregel_|configurable$|checkpoint_(?:id|ns|map)$|langsmith:|branch:)/.test(name);

/** Type annotations for the constants whose type mypy cannot infer. Shared types are in quotes, as they may follow. */
const ANNOTATIONS: Partial<Record<Constant, string>> = {
  NODE_SETTINGS: '"dict[str, NodeSettings]"',
  STATE: 'dict[str, str]',
  NODES: '"dict[str, _Judge | str]"',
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
  verdicts: '"list[Verdict]"',
  usage: '"Usage"',
  material: '"list[Material]"',
  boolean: 'bool',
  texts: 'list[str]',
  oneOf: (names) => `Literal[${names.map(text).join(', ')}]`,
  handler: (returned, mayReturnNothing) => `"Handler[State, ${returned}${mayReturnNothing ? ' | None' : ''}]"`,
  // TypedDict is called and not subclassed, because a key may be any text.
  record(name, fields) {
    const lines = fields.map(
      ({ name: key, type, isOptional }) => `    ${text(key)}: ${isOptional ? `NotRequired[${type}]` : type},\n`,
    );
    return `${name} = TypedDict("${name}", {\n${lines.join('')}})`;
  },
  alias: (name, type) => `${name}: TypeAlias = ${type}`,
  partial: (name, _whole, fields) =>
    TYPES.record(
      name,
      fields.map((field) => ({ ...field, isOptional: true })),
    ),
};

async function language(): Promise<Language> {
  const { python: code, version } = await import('./generated/shared');
  const { used, exported } = code.types;
  // To a type checker, `as` makes an import an export.
  const names = [...exported.map((name) => `${name} as ${name}`), ...used.filter((name) => !exported.includes(name))];
  return {
    code,
    comment: PYTHON.comment,
    gap: '\n\n\n',
    link: (runtime, message) =>
      [
        // The check comes first, because another build may lack one of the other names.
        `from ${runtime} import SHARED_VERSION`,
        '',
        `if SHARED_VERSION != ${text(version)}:`,
        `    raise ImportError(${message})`,
        '',
        `from ${runtime} import (`,
        ...[...names, '_for_pattern'].map((name) => `    ${name},`),
        ')',
      ].join('\n'),
  };
}

/** `runtime` is written as it is, so it must be a module's name. */
export async function langGraphPython(worstCase: WorstCase, runtime?: string): Promise<string> {
  const names = graphNames(worstCase.graph, { node: isRefused, stateKey: isRefused });
  const own = [tables(worstCase, names, PYTHON), ...patternTypes(worstCase.graph, names, TYPES)];
  return patternFile(await language(), header(worstCase, PYTHON), own, runtime);
}

export const pythonRuntime = async (): Promise<string> => sharedModule(await language());
