import { spawnSync } from 'node:child_process';
import './require-tools.mjs';
import { TOOLS } from './tools.mjs';

for (const args of [['ruff', 'check'], ['ruff', 'format', '--check'], ['mypy']]) {
  const { status } = spawnSync(String(TOOLS['python with langgraph']), ['-m', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
