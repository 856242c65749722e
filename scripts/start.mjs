// Packages the extension, shows the command line at work on the examples, and opens them in an editor.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { onPath } from './on-path.mjs';

const UNBOUNDED = 'unbounded.pattern.yaml';
const OUT = 'dist/examples';

/**
 * @param {string[]} args
 */
function patternYaml(args) {
  console.log(`\n$ pattern-yaml ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['dist/cli.mjs', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

const packaged = spawnSync('npm run --silent package', {
  shell: true,
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
if (packaged.status !== 0) {
  console.error(packaged.stdout);
  process.exit(1);
}
console.log('Built pattern-yaml.vsix.');

const valid = readdirSync('examples').filter((name) => name.endsWith('.pattern.yaml') && name !== UNBOUNDED);
patternYaml(['validate', ...valid.map((name) => `examples/${name}`)]);
mkdirSync(OUT, { recursive: true });
for (const name of valid)
  patternYaml(['compile', `examples/${name}`, '--out', `${OUT}/${name.replace('.pattern.yaml', '.ir.json')}`]);

console.log('\nOne example lacks its bound on purpose, for you to try the fix on:');
// The exit status is ignored: this example fails until someone has applied the fix and saved it.
spawnSync(process.execPath, ['dist/cli.mjs', 'validate', `examples/${UNBOUNDED}`], { stdio: 'inherit' });

const editor = onPath('code', 'code-insiders', 'codium', 'cursor', 'windsurf', 'code-oss');
const args = [
  '--new-window',
  `--extensionDevelopmentPath=${resolve('.')}`,
  resolve('examples'),
  resolve('examples', UNBOUNDED),
];
const needsShell = process.platform === 'win32';
const quoted = (/** @type {string} */ word) => (needsShell ? `"${word}"` : word);
if (editor && spawnSync(quoted(editor), args.map(quoted), { stdio: 'inherit', shell: needsShell }).status === 0) {
  console.log(`\nOpened examples/ in ${basename(editor)} with the extension loaded.`);
} else {
  console.log(
    `\n${editor ? `${basename(editor)} did not start` : 'VS Code is not on PATH'}. To install the extension, run "Extensions: Install from VSIX…" in the editor, or:`,
  );
  console.log(`  code --install-extension "${resolve('pattern-yaml.vsix')}"`);
}
