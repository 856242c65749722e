// The outside programs that `npm run test:editor` needs. `.ci/install-tools` puts them where this looks.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onPath } from './on-path.mjs';

export const TOOLS_FOLDER = process.env.PATTERN_YAML_TOOLS ?? join(homedir(), '.cache', 'pattern-yaml');

/** @param {string} path */
function installed(path) {
  return existsSync(join(TOOLS_FOLDER, path)) ? join(TOOLS_FOLDER, path) : undefined;
}

export const TOOLS = {
  'code-server': installed('code-server/share/code-server'),
  chromium: process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
  nvim: installed('nvim/bin/nvim'),
  'python with langgraph': installed('langgraph/bin/python'),
  'pre-commit': installed('recipes/bin/pre-commit'),
  actionlint: installed('recipes/bin/actionlint'),
  helix: installed('recipes/bin/hx'),
};
