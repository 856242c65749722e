import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generated.mjs';

const findings = execFileSync(process.execPath, ['dist/cli.mjs', 'rule', '--all', '--lang', 'en'], {
  encoding: 'utf8',
});
for (const [path, text] of Object.entries(await generatedFiles(findings))) writeFileSync(path, text);
