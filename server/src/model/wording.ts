// Phrases shared by findings, hovers and reports.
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
export function listed(items: readonly string[], conjunction = 'and'): string {
  const shown =
    items.length > MOST_LISTED ? [...items.slice(0, MOST_LISTED - 1), `${items.length - MOST_LISTED + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function listedNames(names: readonly (string | undefined)[], conjunction = 'and'): string {
  return listed(names.map(quoted), conjunction);
}

export function figure(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, number < 100_000 ? '' : ',');
}

/** `1 step`, `7 steps` */
export function counted(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function times(number: number): string {
  return number === 1 ? 'once' : number === 2 ? 'twice' : counted(number, 'time');
}
