// Joins the files in codegen/ into the text that is the same for every pattern. All but the types go into one function
// of the pattern's constants, so that a single file and a module that patterns share hold the same code.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { transform } from 'sucrase';

/** The files in output order. The first of each list has the types, and the rest go into the function. */
const TYPESCRIPT = [
  'types',
  'names',
  'guard',
  'updates',
  'inner-graphs',
  'usage',
  'journal',
  'questions',
  'approvals',
  'equipment',
  'node-run',
  'prompts',
  'judging',
  'working',
  'guarded-parts',
  'steps',
  'answers',
  'resumes',
  'renames',
  'surroundings',
  'parents',
  'guarded-graph',
  'build',
];
const PYTHON = [
  'shapes',
  'names',
  'guard',
  'updates',
  'inner_graphs',
  'surroundings',
  'usage',
  'journal',
  'questions',
  'approvals',
  'equipment',
  'tool_calls',
  'node_run',
  'prompts',
  'judging',
  'working',
  'guarded_parts',
  'steps',
  'answers',
  'resumes',
  'renames',
  'guarded_graph',
  'build',
];

/** What a pattern's file exports of the shared part, beside what `entry` has. The types are those of the first file. */
const PUBLIC = {
  /** @type {{ types: string[], functions: string[] }} */
  typescript: {
    types: ['BuildOptions', 'Handler', 'Material', 'NodeSettings', 'Usage', 'Verdict'],
    functions: ['guarded'],
  },
  /** @type {{ types: string[], functions: string[] }} */
  python: {
    types: [
      'ArtifactSettings',
      'GuardedParts',
      'Handler',
      'Material',
      'NodeSettings',
      'RunnerSettings',
      'Usage',
      'Verdict',
    ],
    functions: ['guarded'],
  },
};

/** @typedef {import('../server/src/output/langgraph/generated/shared').SharedCode} SharedCode */
/** @typedef {{ from: string, name: string }} Import The name starts with `type ` if it is of a type only. */
/** @typedef {{ body: string, imports: Import[] }} Source */

const BORDER = 'const BORDER = 0;';
const VERSION = '<version>';

const unique = (/** @type {string[]} */ names) => [...new Set(names)].sort();
const bodyOf = (/** @type {Source[]} */ sources, /** @type {string} */ gap) =>
  sources.map(({ body }) => body).join(gap);
const importsOf = (/** @type {Source[]} */ sources) => sources.flatMap(({ imports }) => imports);
/** The comment at the top of `entry` is about the source file. */
const withoutIntroduction = (/** @type {Source} */ { body }) => body.replace(/^(?:(?:\/\/|#).*\n)+\n*/, '');

/**
 * @param {string} path
 * @param {RegExp} pattern matches an import, with the groups `from`, `names` and, if it is of types only, `type`
 * @returns {Source}
 */
function read(path, pattern) {
  const text = readFileSync(path, 'utf8');
  const imports = [...text.matchAll(pattern)].flatMap(({ groups: { from, names = '', type = '' } = {} }) =>
    (names.match(/\w[\w ]*\w/g) ?? []).map((name) => ({ from, name: type + name })),
  );
  return { imports, body: text.replace(pattern, '').trim() };
}

/**
 * @param {Import[]} imports
 * @param {string} module
 */
function namesFrom(imports, module) {
  return unique(imports.filter(({ from }) => from === module).map(({ name }) => name.replace(/^type /, '')));
}

/**
 * The imports from libraries, merged by module.
 * @param {Import[]} imports
 */
function merged(imports) {
  return unique(imports.map(({ from }) => from).filter((from) => !from.startsWith('.'))).map((from) => {
    const names = unique(imports.filter((one) => one.from === from).map(({ name }) => name));
    return { from, names: names.filter((name) => !(name.startsWith('type ') && names.includes(name.slice(5)))) };
  });
}

/**
 * Formats the parts in one go, as starting Biome takes longer than its work.
 * @param {string[]} parts
 * @param {string} extension
 */
function formatted(parts, extension) {
  const args = ['format', `--stdin-file-path=graph.${extension}`, '--javascript-formatter-quote-style=double'];
  const input = parts.join(`\n\n${BORDER}\n\n`);
  const text = execFileSync(process.execPath, ['node_modules/@biomejs/biome/bin/biome', ...args], { input });
  return text
    .toString()
    .split(BORDER)
    .map((part) => part.trim());
}

/** @param {string} code */
function withoutTypes(code) {
  // Stripping the types would leave their comments behind, so those are removed first.
  const uncommented = code.replace(/^\/\*\*.*\n(?=type |interface )|^interface [\s\S]*?^\}/gm, '');
  return transform(uncommented, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/** @returns {{ typescript: SharedCode, javascript: SharedCode }} */
function typescriptAndJavascript() {
  const [entry, standIn, types, ...others] = ['entry', 'pattern.d', ...TYPESCRIPT].map((name) =>
    read(
      `codegen/typescript/${name}.ts`,
      /^import (?<type>type )?(?:\{(?<names>[^}]*)\}|\* as shared) from '(?<from>.*)';\n/gm,
    ),
  );
  const { types: exported, functions } = PUBLIC.typescript;
  const constants = namesFrom(importsOf(others), './pattern');
  const fields = constants.map((name) => {
    const [, type] = new RegExp(`^export const ${name}: (.*);$`, 'm').exec(standIn.body) ?? [];
    if (!type) throw new Error(`${name} is no constant of pattern.d.ts. Only entry.ts can use the pattern's types.`);
    return `${name}: ${type};`;
  });
  const used = namesFrom(importsOf([entry, standIn]), './types');

  const own = [
    `const shared = forPattern({ ${constants.join(', ')} });`,
    withoutIntroduction(entry),
    functions.map((name) => `export const ${name} = shared.${name};`).join('\n'),
  ].join('\n\n');
  const declarations = [
    types.body.replace(/^export (?=\w+ (\w+))/gm, (word, name) => (exported.includes(name) ? word : '')),
    `type Constants = {\n${fields.join('\n')}\n};`,
  ].join('\n\n');
  const forPattern = [
    '/** The code for one pattern. Patterns that share a module each call this, and so share no state. */',
    `function forPattern({ ${constants.join(', ')} }: Constants) {`,
    bodyOf(others, '\n\n').replace(/^export /gm, ''),
    `\nreturn { ${['buildGraph', ...functions].join(', ')} };\n}`,
  ].join('\n');
  const exports = `export const SHARED_VERSION: string = '${VERSION}';\nexport { forPattern };`;
  const typeExports = `export type { ${used.filter((name) => !exported.includes(name)).join(', ')} };`;

  /**
   * @param {string} extension
   * @param {(one: Import) => boolean} isKept
   * @param {string[]} code
   */
  function written(extension, isKept, code) {
    const heads = [[entry, types, ...others], [entry], [types, ...others]].map((sources) =>
      merged(importsOf(sources).filter(isKept))
        .map(({ from, names }) => `import { ${names.join(', ')} } from '${from}';`)
        .join('\n'),
    );
    const parts = formatted([...heads, ...code], extension);
    const imports = { single: parts[0], own: parts[1], module: parts[2] };
    return { imports, entry: parts[3], shared: parts[4], exports: parts[5] };
  }
  return {
    typescript: {
      ...written('ts', () => true, [own, `${declarations}\n\n${forPattern}`, `${exports}\n${typeExports}`]),
      types: { used, exported },
    },
    javascript: {
      ...written('mjs', ({ name }) => !name.startsWith('type '), [own, forPattern, exports].map(withoutTypes)),
      types: { used: [], exported: [] },
    },
  };
}

/**
 * One level deeper. The lines inside a string keep their place, unless it is a docstring.
 * @param {string} code
 */
function indented(code) {
  return `\n${code}`
    .replace(/(:\n *)?"""[\s\S]*?"""|\n(?=.)/g, (found, isDocstring) =>
      isDocstring || found === '\n' ? found.replace(/\n(?!\n)/g, '\n    ') : found,
    )
    .slice(1);
}

/**
 * A function with the signature of a shared one, which calls it. Python cannot infer the type of an inner function.
 * @param {string} name
 * @param {string} code
 */
function forwarder(name, code) {
  const pattern = new RegExp(`^(async )?def ${name}\\((.*?)\\) -> ([^\\n]*):\\n(    """.*?"""\\n)?`, 'ms');
  const [found, prefix = '', list, returned, docstring = ''] = pattern.exec(code) ?? [];
  if (!found) throw new Error(`codegen/python has no function ${name}.`);
  const quoted = (/** @type {string} */ type) => JSON.stringify(type.replace(/^"(.*)"$/, '$1'));
  const parameters = [''];
  let depth = 0;
  for (const letter of list) {
    depth += Number('[({'.includes(letter)) - Number('])}'.includes(letter));
    if (letter === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += letter;
  }
  const written = parameters.map((one) => one.trim()).filter(Boolean);
  const signature = written.map((one) => one.replace(/(?<=: ).*?(?= = |$)/s, quoted));
  const star = written.findIndex((one) => one.startsWith('*'));
  const passed = written.flatMap((one, i) => {
    const [word] = /^\**\w+/.exec(one) ?? [];
    return word ? [star >= 0 && i > star && !word.startsWith('*') ? `${word}=${word}` : word] : [];
  });
  const call = `${prefix && 'await '}_shared().${name}(${passed.join(', ')})`;
  return {
    words: /** @type {string[]} */ (`${list} ${returned}`.match(/\w+/g)),
    code: `${prefix}def ${name}(${signature.join(', ')}) -> ${quoted(returned)}:\n${docstring}    return cast(${quoted(returned)}, ${call})`,
  };
}

/** @param {Import[]} imports */
function pythonHead(imports) {
  const isLibrary = (/** @type {Import} */ { from }) => /^(?:lang|pydantic|typing_extensions)/.test(from);
  return [imports.filter((one) => !isLibrary(one)), imports.filter(isLibrary)]
    .map((group) =>
      merged(group)
        .map(({ from, names }) => `from ${from} import ${names.join(', ')}`)
        .join('\n'),
    )
    .join('\n\n');
}

/** @returns {SharedCode} */
function python() {
  const [entry, standIn, types, ...others] = ['entry.py', 'pattern.pyi', ...PYTHON.map((name) => `${name}.py`)].map(
    (name) => read(`codegen/python/${name}`, /^from (?<from>\S+) import (?<names>\([^)]*\)|.*)\n/gm),
  );
  const { types: exported, functions } = PUBLIC.python;
  const constants = namesFrom(importsOf(others), '.pattern');
  // One of the pattern's types is only a value here.
  const typeOf = (/** @type {string} */ name) =>
    new RegExp(`^${name}: (?!TypeAlias)(.*)`, 'm').exec(standIn.body)?.[1] ?? 'type';
  const code = bodyOf(others, '\n\n\n');
  const forwarders = functions.map((name) => forwarder(name, code));
  const ofModule = [...importsOf([types, ...others]), { from: 'types', name: 'SimpleNamespace' }];
  const ofOwn = [
    ...importsOf([entry, standIn]),
    ...importsOf(others).filter(({ name }) => forwarders.some(({ words }) => words.includes(name))),
  ];
  const byName = (/** @type {string} */ name) => `${name}=${name}`;

  const own = [
    '@cache',
    'def _shared() -> SimpleNamespace:',
    '    return _for_pattern(',
    ...constants.map((name) => `        ${byName(name)},`),
    '    )',
  ];
  const forPattern = [
    'def _for_pattern(',
    '    *,',
    ...constants.map((name) => `    ${name}: ${typeOf(name)},`),
    ') -> SimpleNamespace:',
    '    """The code for one pattern. Patterns that share a module each call this, and so share no state."""',
    indented(code).replace(/\n\n\n(?= {4}\S)/g, '\n\n'),
    '',
    `    return SimpleNamespace(${['build_graph', ...functions].map(byName).join(', ')})`,
  ];
  return {
    imports: { single: pythonHead([...ofOwn, ...ofModule]), own: pythonHead(ofOwn), module: pythonHead(ofModule) },
    entry: [withoutIntroduction(entry), ...forwarders.map((one) => one.code), own.join('\n')].join('\n\n\n'),
    shared: `${types.body}\n\n\n${forPattern.join('\n')}`,
    exports: `SHARED_VERSION = "${VERSION}"`,
    types: { used: namesFrom(ofOwn, '.shapes'), exported },
  };
}

export function writeSharedCode() {
  const code = Object.entries({ ...typescriptAndJavascript(), python: python() });
  const hash = createHash('sha256').update(JSON.stringify(code)).digest('hex').slice(0, 12);
  const version = `${JSON.parse(readFileSync('package.json', 'utf8')).version}+${hash}`;
  const stamped = code.map(([name, one]) => [name, { ...one, exports: one.exports.replace(VERSION, version) }]);
  const lines = [['version', version], ...stamped].map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`,
  );
  writeFileSync('server/src/output/langgraph/generated/shared.js', lines.join(''));
}
