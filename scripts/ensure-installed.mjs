// Lets `npm start` and `npm test` work on a fresh clone. It may use nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const isInstalled = Object.entries(readJson('package.json').devDependencies).every(([name, version]) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === version;
});

if (!isInstalled) {
  console.error('Installing dependencies…');
  // The options undo what an outer `npm pack --dry-run` or `npm install --global` hands down. Output goes to standard
  // error, so that it does not mix with the outer command's.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  process.exit(status ?? 1);
}
