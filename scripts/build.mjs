import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeLibraryTypes } from './library-types.mjs';
import { writeNotices } from './notices.mjs';
import { writeSharedCode } from './shared-code.mjs';
import { writeValidators } from './validators.mjs';

const forDebugging = process.argv.includes('--debug');

/** @satisfies {import('esbuild').BuildOptions} */
const common = {
  bundle: true,
  metafile: true,
  minify: !forDebugging,
  sourcemap: forDebugging,
  target: 'node20',
  platform: 'node',
  outdir: 'dist',
  legalComments: 'none',
  alias: {
    // The ES module build can be tree-shaken, and does not read process.env at every token.
    yaml: './node_modules/yaml/browser/index.js',
    // The engine is free of Node.
    '@vscode/l10n': './node_modules/@vscode/l10n/dist/browser.js',
  },
};

/** @satisfies {import('esbuild').BuildOptions} */
const forBrowsers = { ...common, platform: 'browser', target: 'es2023' };

/** @satisfies {import('esbuild').BuildOptions} */
const forNode = {
  ...common,
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  // Bundled CommonJS packages expect these.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url),__filename=import.meta.url;",
  },
};

/**
 * Leaves out the server, and two large texts that are seldom needed. Each is one file, loaded on demand.
 * @type {import('esbuild').Plugin}
 */
const builtApart = {
  name: 'built-apart',
  setup({ onResolve }) {
    onResolve({ filter: /\/node\/main$/ }, () => ({ path: './server.mjs', external: true }));
    onResolve({ filter: /\.ko\.json$/ }, () => ({ path: './bundle.l10n.ko.mjs', external: true }));
    onResolve({ filter: /\/generated\/shared$/ }, () => ({ path: './shared-code.mjs', external: true }));
  },
};

const KOREAN = JSON.parse(readFileSync('l10n/bundle.l10n.ko.json', 'utf8'));

/** One page for each finding and language, which its diagnostics link to. */
async function writeManual() {
  const contents =
    "export { RULES } from './all-rules'; export { manualPage } from './manual'; export { config } from '@vscode/l10n';";
  const { outputFiles } = await build({
    ...common,
    stdin: { contents, resolveDir: 'server/src/rules' },
    format: 'esm',
    sourcemap: false,
    write: false,
  });
  const { RULES, manualPage, config } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  for (const [folder, messages] of Object.entries({ 'dist/findings': {}, 'dist/findings/ko': KOREAN })) {
    config({ contents: messages });
    mkdirSync(folder, { recursive: true });
    for (const rule of RULES) writeFileSync(`${folder}/${rule.code}.md`, manualPage(rule));
  }
}

/** VS Code shows the descriptions of the settings file straight from its schema. */
function writeKoreanSettingsSchema() {
  const schema = JSON.parse(readFileSync('schemas/config.schema.json', 'utf8'), (key, value) =>
    key === 'description' ? KOREAN[value] : value,
  );
  writeFileSync('dist/config.schema.ko.json', JSON.stringify(schema));
}

rmSync('dist', { recursive: true, force: true });
writeValidators();
writeSharedCode();
const bundles = await Promise.all([
  // Split, so that a command reads only its own code.
  build({
    ...forNode,
    entryPoints: { cli: 'server/src/cli/main.ts' },
    splitting: true,
    chunkNames: 'cli-[name]-[hash]',
    plugins: [builtApart],
  }),
  // One file, as the server needs nearly all of its code at once.
  build({ ...forNode, entryPoints: { server: 'server/src/node/main.ts' }, plugins: [builtApart] }),
  build({ ...forNode, entryPoints: { 'shared-code': 'server/src/output/langgraph/generated/shared.js' }, banner: {} }),
  build({ ...common, entryPoints: { extension: 'client/src/on-node.ts' }, format: 'cjs', external: ['vscode'] }),
  build({
    ...forBrowsers,
    entryPoints: { 'web/extension': 'client/src/in-browser.ts' },
    format: 'cjs',
    external: ['vscode'],
  }),
  build({ ...forBrowsers, entryPoints: { 'web/server': 'server/src/worker/main.ts' }, format: 'iife' }),
  build({
    ...forBrowsers,
    entryPoints: ['server/src/library/index.ts'],
    outdir: 'dist/library',
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    // Where there is no document, ELK takes itself for the worker's script and takes over the caller's `onmessage`.
    define: { document: 'null' },
  }),
  build({
    ...forBrowsers,
    entryPoints: [
      { in: 'client/webview/panel.ts', out: 'panel' },
      { in: 'client/webview/panel.css', out: 'panel' },
      { in: 'elkjs/lib/elk-worker.min.js', out: 'layout-worker' },
    ],
    outdir: 'dist/panel',
  }),
]);
chmodSync('dist/cli.mjs', 0o755);
// From JSON, esbuild would also export each message under its English text, which then stands in the file twice.
writeFileSync('dist/bundle.l10n.ko.mjs', `export default ${JSON.stringify(KOREAN)};\n`);
writeLibraryTypes();
writeNotices(bundles.map(({ metafile }) => metafile));
await writeManual();
writeKoreanSettingsSchema();
