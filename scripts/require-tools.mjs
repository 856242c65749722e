import { TOOLS, TOOLS_FOLDER } from './tools.mjs';

const missing = Object.entries(TOOLS).flatMap(([name, path]) => (path ? [] : [name]));
if (missing.length > 0) {
  console.error(`These tests need programs that are missing: ${missing.join(', ')}.`);
  console.error(
    `Run "bash .ci/install-tools" to get Chromium from apt, and the others from conda-forge into ${TOOLS_FOLDER}.`,
  );
  process.exit(1);
}
