import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Range } from 'vscode-languageserver-textdocument';
import { NAME, VERSION } from '../../host/product';
import { json } from '../../output/formats';
import { RULES } from '../../rules/all-rules';
import { manualPage } from '../../rules/manual';
import type { Outcome } from './result';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

function location(path: string, range?: Range): object {
  const near = relative('.', path);
  const isOutside = near.startsWith(`..${sep}`) || isAbsolute(near);
  const uri = isOutside ? pathToFileURL(path).href : near.split(sep).map(encodeURIComponent).join('/') || '.';
  const region = range && {
    startLine: range.start.line + 1,
    startColumn: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
  };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** In a SARIF message, `[text](1)` is a link. */
function message(text: string): object {
  return { text: text.replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]') };
}

export function sarifReport({ files, unchecked }: Outcome): string {
  const rules = RULES.map((rule) => ({
    id: rule.code,
    shortDescription: { text: rule.manual.what },
    fullDescription: { text: rule.manual.why },
    help: { text: rule.manual.fix, markdown: manualPage(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  }));
  const results = files.flatMap(({ path, findings }) =>
    findings.map((finding) => ({
      ruleId: finding.code,
      level: LEVELS[finding.severity],
      message: message(finding.message),
      locations: [location(path, finding.range)],
      relatedLocations: finding.related.map((other, id) => ({
        id,
        ...location(path, other.range),
        message: message(other.message),
      })),
    })),
  );
  const notifications = unchecked.map((file) => ({
    level: 'error',
    message: message(file.message),
    locations: [location(file.path)],
  }));
  const invocation = { executionSuccessful: unchecked.length === 0, toolExecutionNotifications: notifications };
  return json({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: NAME, version: VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [invocation],
        results,
      },
    ],
  });
}
