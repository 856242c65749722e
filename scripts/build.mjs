import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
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
  // Split, so that layout and code generation are not even read until they are used.
  build({
    ...common,
    entryPoints: { cli: 'server/src/cli/main.ts', server: 'server/src/lsp/main.ts' },
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    // Bundled CommonJS packages expect these.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url),__filename=import.meta.url;",
    },
  }),
  build({ ...common, entryPoints: ['client/src/extension.ts'], format: 'cjs', external: ['vscode'] }),
  build({
    ...common,
    entryPoints: [
      { in: 'client/webview/panel.ts', out: 'panel' },
      { in: 'client/webview/panel.css', out: 'panel' },
      { in: 'elkjs/lib/elk-worker.min.js', out: 'layout-worker' },
    ],
    platform: 'browser',
    target: 'chrome122',
    outdir: 'dist/panel',
  }),
]);
chmodSync('dist/cli.mjs', 0o755);
writeNotices(bundles.map(({ metafile }) => metafile));
await writeManual();
writeKoreanSettingsSchema();
