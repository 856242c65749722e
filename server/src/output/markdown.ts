import { visible } from '../wording/names';

/** An author's name as a code span, fenced so that no backtick in the name can end it. */
export function code(text: string): string {
  const shown = visible(text);
  const fence = '`'.repeat((shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  const padding = /^[` ]|[` ]$/.test(shown) ? ' ' : '';
  return fence + padding + shown + padding + fence;
}

/** An author's text on one line, with nothing in it read as Markdown, HTML or a link. */
export function prose(text: string): string {
  return visible(text.replace(/\s+/g, ' ').trim()).replace(/[\\`*_[\]<>&|~#!$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** Joins the parts that are not empty as paragraphs. */
export function paragraphs(...parts: readonly string[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A bulleted list of the lines that are not empty. */
export function bullets(...lines: readonly string[]): string {
  return lines
    .filter(Boolean)
    .map((line) => `- ${line}`)
    .join('\n');
}

/** The first row is the heading. The cells are Markdown already. */
export function table([heading, ...rows]: readonly (readonly string[])[]): string[] {
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}
