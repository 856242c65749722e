// How an author's names appear in findings, hovers and reports.
import { t } from '@vscode/l10n';

const LONGEST_NAME = 80;
const MOST_LISTED = 12;

/** Writes out control characters, so that a name cannot break a line or steer a terminal. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, (c) =>
    c === '\n' ? '\\n' : `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function shortened(text: string, most = LONGEST_NAME): string {
  return text.length > most
    ? `${text
        .slice(0, most - 1)
        .toWellFormed()
        .replace(/\uFFFD$/, '')}…`
    : text;
}

export function quoted(name: string | undefined): string {
  return `'${shortened(name ?? '')}'`;
}

/** `a, b and c` */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const shown =
    items.length > MOST_LISTED
      ? [...items.slice(0, MOST_LISTED - 1), t('{count} more', { count: items.length - MOST_LISTED + 1 })]
      : items;
  if (shown.length < 2) return shown.join('');
  const parts = { others: shown.slice(0, -1).join(', '), last: shown[shown.length - 1] };
  return conjunction === 'and' ? t('{others} and {last}', parts) : t('{others} or {last}', parts);
}

export function listedNames(names: readonly (string | undefined)[], conjunction: 'and' | 'or' = 'and'): string {
  return listed(names.map(quoted), conjunction);
}

/** `U+00A0` */
export function codePoint(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}
