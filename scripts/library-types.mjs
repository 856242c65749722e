import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PUBLIC = ['api/results', 'api/options', 'api/errors', 'library/index'];

/** One declaration file. The public modules import types only from each other, so their declarations are joined. */
export function writeLibraryTypes() {
  const folder = mkdtempSync(join(tmpdir(), 'pattern-yaml-types-'));
  try {
    const options = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--noResolve'];
    const sources = PUBLIC.map((name) => `server/src/${name}.ts`);
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options, '--outDir', folder, ...sources], {
      stdio: ['ignore', 2, 2],
    });
    const parts = PUBLIC.map((name) =>
      readFileSync(join(folder, `${name}.d.ts`), 'utf8').replace(/^(?:import|export) .* from '.*';\r?\n/gm, ''),
    );
    writeFileSync('dist/library/index.d.mts', parts.join(''));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
