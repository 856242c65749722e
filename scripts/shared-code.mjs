// Joins the files in codegen/ into the text that every generated file shares.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { transform } from 'sucrase';

/** The files in output order. The first of each list goes before the pattern's part, and the rest after it. */
const TYPESCRIPT = [
  'types',
  'names',
  'guard',
  'updates',
  'inner-graphs',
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
  'steps',
  'answers',
  'surroundings',
  'resumes',
  'renames',
  'guarded_graph',
  'build',
];
const PRIVATE_EXPORT = /^export (?!function buildGraph|interface |type (?:Handler|Graph)\b)/gm;
const PATTERN_PART = 'const PATTERN_PART = 0;';

/**
 * Takes the imports out of the files. Those between the files are dropped, and the others are merged by module.
 * @param {string[]} paths
 * @param {RegExp} pattern matches an import, with the groups `from`, `names` and, if it is of types only, `type`
 */
function withoutImports(paths, pattern) {
  /** @type {Map<string, Set<string>>} */
  const imports = new Map();
  const bodies = paths.map((path) => {
    const text = readFileSync(path, 'utf8');
    for (const { groups: { from, names, type = '' } = {} } of text.matchAll(pattern)) {
      const added = (names.match(/\w[\w ]*\w/g) ?? []).map((name) => type + name);
      if (!from.startsWith('.')) imports.set(from, new Set([...(imports.get(from) ?? []), ...added]));
    }
    return text.replace(pattern, '').trim();
  });
  const merged = [...imports].map(([from, names]) => ({
    from,
    names: [...names].filter((name) => !(name.startsWith('type ') && names.has(name.slice(5)))).sort(),
  }));
  return { imports: merged.sort((a, b) => (a.from < b.from ? -1 : 1)), bodies };
}

/**
 * @param {string} code
 * @param {string} extension
 */
function formatted(code, extension) {
  const args = ['format', `--stdin-file-path=graph.${extension}`, '--javascript-formatter-quote-style=double'];
  const text = execFileSync(process.execPath, ['node_modules/@biomejs/biome/bin/biome', ...args], { input: code });
  const [before, after] = text.toString().split(PATTERN_PART);
  return { before: before.trim(), after: after.trim() };
}

function typescriptAndJavascript() {
  const { imports, bodies } = withoutImports(
    TYPESCRIPT.map((name) => `codegen/typescript/${name}.ts`),
    /^import (?<type>type )?\{(?<names>[^}]*)\} from '(?<from>.*)';\n/gm,
  );
  const head = imports.map(({ from, names }) => `import { ${names.join(', ')} } from '${from}';`).join('\n');
  const [types, ...others] = bodies.map((body) => body.replace(PRIVATE_EXPORT, ''));
  const code = [PATTERN_PART, ...others].join('\n\n');
  // Stripping the types would leave their comments behind, so those are removed first.
  const uncommented = code.replace(/^\/\*\*.*\n(?=type )|^interface [\s\S]*?^\}/gm, '');
  const stripped = transform(`${head}\n\n${uncommented}`, { transforms: ['typescript'], disableESTransforms: true });
  return {
    typescript: formatted([head, types, code].join('\n\n'), 'ts'),
    javascript: formatted(stripped.code, 'mjs'),
  };
}

function python() {
  const { imports, bodies } = withoutImports(
    PYTHON.map((name) => `codegen/python/${name}.py`),
    /^from (?<from>\S+) import (?<names>\([^)]*\)|.*)\n/gm,
  );
  const isLibrary = (/** @type {{ from: string }} */ { from }) => /^(?:lang|pydantic|typing_extensions)/.test(from);
  const head = [imports.filter((one) => !isLibrary(one)), imports.filter(isLibrary)].map((group) =>
    group.map(({ from, names }) => `from ${from} import ${names.join(', ')}`).join('\n'),
  );
  return { before: [...head, bodies[0]].join('\n\n'), after: bodies.slice(1).join('\n\n\n') };
}

export function writeSharedCode() {
  const exported = Object.entries({ ...typescriptAndJavascript(), python: python() }).map(
    ([name, code]) => `export const ${name} = ${JSON.stringify(code)};\n`,
  );
  writeFileSync('server/src/output/langgraph/generated/shared.js', exported.join(''));
}
