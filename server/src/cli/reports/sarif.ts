import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import type { Range } from 'vscode-languageserver-textdocument';
import { NAME, VERSION } from '../../host/product';
import { pathInRepository } from '../../node/repository';
import { json } from '../../output/formats';
import { RULES } from '../../rules/all-rules';
import { manualPage } from '../../rules/manual';
import type { FileResult, Outcome } from './result';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

function uriOf(path: string): string {
  return pathInRepository(path)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
}

function location(uri: string, range?: Range): object {
  const region = range && {
    startLine: range.start.line + 1,
    startColumn: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
  };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** In any SARIF message string, `{0}` is a placeholder (§3.11.5). */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}

/** In a plain one, `[text](1)` is a link too (§3.11.6). */
function message(text: string): { text: string } {
  return { text: literal(text).replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]') };
}

function resultsOf({ path, findings }: FileResult): object[] {
  const uri = uriOf(path);
  const repeats = new Map<string, number>();
  return findings.map((finding) => {
    // Neither line numbers nor wording go in, so an alert outlives edits elsewhere and new releases.
    const identity = JSON.stringify([uri, finding.code, finding.subject]);
    const repeat = (repeats.get(identity) ?? 0) + 1;
    repeats.set(identity, repeat);
    const fingerprint = `${createHash('sha256').update(identity).digest('hex').slice(0, 32)}:${repeat}`;
    return {
      ruleId: finding.code,
      level: LEVELS[finding.severity],
      message: message(finding.message),
      locations: [location(uri, finding.range)],
      relatedLocations: (finding.related ?? []).map((other, id) => ({
        id,
        ...location(uri, other.range),
        message: message(other.message),
      })),
      // GitHub reads only the second key.
      partialFingerprints: { 'patternYamlSubject/v1': fingerprint, primaryLocationLineHash: fingerprint },
    };
  });
}

export function sarifReport({ files, unchecked }: Outcome): string {
  const rules = RULES.map((rule) => ({
    id: rule.code,
    shortDescription: message(rule.manual().what),
    fullDescription: message(rule.manual().why),
    help: { ...message(rule.manual().fix), markdown: literal(manualPage(rule)) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  }));
  const notifications = unchecked.map((file) => ({
    level: 'error',
    message: message(file.message),
    locations: [location(uriOf(file.path))],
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
        results: files.flatMap(resultsOf),
      },
    ],
  });
}
