import type { WorstCase } from '../../graph/worst-case/worst-case';
import { type Language, patternFile, sharedModule } from './forms';
import { text } from './literal';
import { graphNames, type Refusals } from './names';
import { type Constant, type Dialect, header, tables } from './tables';
import { patternTypes, type TypeSyntax } from './types';

const isRefused = (name: string): boolean =>
  name in Object.prototype || /^(?:__pregel_|checkpoint_(?:id|ns|map)$|langsmith:|branch:)/.test(name);

const REFUSALS: Refusals = { node: (id, stateKeys) => isRefused(id) || stateKeys.has(id), stateKey: isRefused };

const key = (name: string): string => (/^[A-Za-z_]\w*$/.test(name) ? name : text(name));

/** The types of the constants that are not exported. */
const PRIVATE: Partial<Record<Constant, string>> = {
  STATE: 'Map<string, Merge>',
  ENTRY: 'string',
  NODES: 'Map<string, NodeEdges>',
  GROUPS: 'Map<string, string[]>',
  INTERRUPT_BEFORE: 'string[]',
  INTERRUPT_AFTER: 'string[]',
  NODE_NAMES: 'Map<string, string>',
  STATE_NAMES: 'Map<string, string>',
};

const JAVASCRIPT: Dialect = {
  comment: '//',
  indent: '  ',
  bracePadding: ' ',
  tuple: '[]',
  table: ['new Map([', '])'],
  row: (name, value) => `[${name}, ${value}]`,
  constant: String,
  // Without the brackets, a `__proto__` key would set the prototype.
  field: (name) => (name === '__proto__' ? `[${text(name)}]` : key(name)),
  plainNode: (to) => ({ to }),
  declare: (name, value) => `${PRIVATE[name] ? '' : 'export '}const ${name} = ${value};`,
};

const TYPESCRIPT: Dialect = {
  ...JAVASCRIPT,
  declare(name, value) {
    const type = PRIVATE[name];
    if (type?.startsWith('Map')) return `const ${name} = ${value.replace('Map', type)};`;
    if (type) return `const ${name}: ${type} = ${value};`;
    return JAVASCRIPT.declare(
      name,
      name === 'NODE_SETTINGS' ? `${value} as const satisfies Record<string, NodeSettings>` : value,
    );
  },
};

const TYPES: TypeSyntax = {
  values: {
    string: 'string',
    integer: 'number',
    float: 'number',
    list: 'unknown[]',
    dict: 'Record<string, unknown>',
    files: 'Record<string, string>',
    unknown: 'unknown',
  },
  counts: 'Readonly<Record<string, number>>',
  verdicts: 'readonly Verdict[]',
  usage: 'Usage',
  material: 'readonly Material[]',
  boolean: 'boolean',
  texts: 'readonly string[]',
  oneOf: (names) => names.map(text).join(' | '),
  handler: (returned, mayReturnNothing) => `Handler<State, ${returned}${mayReturnNothing ? ' | void' : ''}>`,
  record(name, fields) {
    const lines = fields.map((field) => `  ${key(field.name)}${field.isOptional ? '?' : ''}: ${field.type};\n`);
    return `export type ${name} = {\n${lines.join('')}};`;
  },
  alias: (name, type) => `export type ${name} = ${type};`,
  partial: (name, whole) => TYPES.alias(name, `Partial<${whole}>`),
};

async function language(name: 'javascript' | 'typescript'): Promise<Language> {
  const { [name]: code, version } = await import('./generated/shared');
  const { used, exported } = code.types;
  return {
    code,
    comment: JAVASCRIPT.comment,
    gap: '\n\n',
    link: (runtime, message) =>
      [
        // Every build must export these two, or the import would fail before the check.
        `import { forPattern, SHARED_VERSION } from ${text(runtime)};`,
        ...(used.length > 0 ? [`import type { ${used.join(', ')} } from ${text(runtime)};`] : []),
        ...(exported.length > 0 ? [`export type { ${exported.join(', ')} } from ${text(runtime)};`] : []),
        '',
        `if (SHARED_VERSION !== ${text(version)})`,
        `  throw new Error(${message});`,
      ].join('\n'),
  };
}

export async function langGraphJavaScript(worstCase: WorstCase, runtime?: string): Promise<string> {
  const constants = tables(worstCase, graphNames(worstCase.graph, REFUSALS), JAVASCRIPT);
  return patternFile(await language('javascript'), header(worstCase, JAVASCRIPT), [constants], runtime);
}

export async function langGraphTypeScript(worstCase: WorstCase, runtime?: string): Promise<string> {
  const names = graphNames(worstCase.graph, REFUSALS);
  const own = [tables(worstCase, names, TYPESCRIPT), ...patternTypes(worstCase.graph, names, TYPES)];
  return patternFile(await language('typescript'), header(worstCase, TYPESCRIPT), own, runtime);
}

export const javaScriptRuntime = async (): Promise<string> => sharedModule(await language('javascript'));
export const typeScriptRuntime = async (): Promise<string> => sharedModule(await language('typescript'));
