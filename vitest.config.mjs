import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// The command line follows the system's language.
process.env.LC_ALL = 'C.UTF-8';

const inNode = (options) => ({
  // As in the build: the other one reads process.env at every token, which is slow.
  resolve: { alias: { yaml: resolve('node_modules/yaml/browser/index.js') } },
  test: {
    isolate: false,
    // Node reads these at every start. The tests start hundreds of processes, and none uses the network.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Only to end a test that hangs. It must not fail one on a slow machine.
    testTimeout: 600_000,
    hookTimeout: 60_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    // The main process has little to do, so it needs no core of its own.
    maxWorkers: '100%',
    projects: [
      inNode({
        name: 'node',
        include: ['test/**/*.test.ts'],
        exclude: ['test/editor/**', 'test/slow/**'],
        provide: { shortRuns: true },
      }),
      inNode({ name: 'slow', include: ['test/{slow,property}/**/*.test.ts'] }),
      {
        test: {
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 30_000, interval: 100 } },
        },
      },
    ],
  },
});
