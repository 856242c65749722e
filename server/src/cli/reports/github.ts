import { sep } from 'node:path';
import { pathInRepository } from '../../node/repository';
import type { Outcome } from './result';
import { totalsLine } from './text';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

function annotation(command: string, properties: Record<string, string | number | undefined>, message: string): string {
  const written = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`],
  );
  return `::${command} ${written.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

/** Workflow commands, which GitHub Actions shows on the changed lines. It shows only ten of a kind, so the totals follow. */
export function githubReport(outcome: Outcome): string {
  const { files, unchecked } = outcome;
  const file = (path: string): string => pathInRepository(path) ?? path.split(sep).join('/');
  const findings = files.flatMap(({ path, findings: all }) => {
    const name = file(path);
    return all.map(({ code, severity, message, range: { start, end } }) => {
      // GitHub takes columns only for a range within one line.
      const columns = start.line === end.line ? { col: start.character + 1, endColumn: end.character + 1 } : {};
      return annotation(
        COMMANDS[severity],
        { file: name, line: start.line + 1, endLine: end.line + 1, ...columns, title: code },
        message,
      );
    });
  });
  const annotations = [
    ...findings,
    ...unchecked.map(({ path, message }) => annotation('error', { file: file(path) }, message)),
  ];
  const isSilent = annotations.length === 0 && (outcome.quiet || files.length === 0);
  return isSilent ? '' : annotations.join('') + totalsLine(outcome);
}
