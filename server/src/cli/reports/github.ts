import { sep } from 'node:path';
import { pathInRepository } from '../../host/repository';
import type { Outcome } from './result';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

function annotation(command: string, properties: Record<string, string | number | undefined>, message: string): string {
  const written = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`],
  );
  return `::${command} ${written.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

/** Workflow commands, which GitHub Actions shows on the changed lines. */
export function githubReport({ files, unchecked }: Outcome): string {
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
  return [
    ...findings,
    ...unchecked.map(({ path, message }) => annotation('error', { file: file(path) }, message)),
  ].join('');
}
