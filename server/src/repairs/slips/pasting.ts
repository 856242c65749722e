// Repairs of a whole file for what came with it from a chat, a web page or a diff.
import { t } from '@vscode/l10n';
import { isEntry, type Line, resemblesEntry } from '../../model/lines';
import { type Edit, insertion, replacement } from '../../syntax/edits';
import type { Indentation } from '../../syntax/indentation';
import { nextLineStart } from '../../syntax/lines';
import type { Span } from '../../syntax/spans';
import { fenceText, oddSpaceText } from '../../wording/syntax';
import { isRemark, makeComment } from './line-edits';
import { hasOddIndent, outlined, outlinesOf, type Start, usualSteps } from './outline';
import type { Repair, Scene, Wording } from './repair';

const wholeLine = ({ start, end }: Line): Span => ({ start, end });
const startOfLine = ({ start }: Line, length: number): Span => ({ start, end: start + length });

const isFence = ({ text }: Line): boolean => /^(?:```|~~~)[\w ]*$/.test(text.trimEnd());
const LONGEST_TALK = 2000;

function* fences(text: string, lines: readonly Line[]): Iterable<Repair> {
  const marks = lines.filter(isFence);
  const firstEntry = lines.find(isEntry)?.start ?? marks[0]?.end + 1;
  const opening = marks.findLast(({ start }) => start < firstEntry);
  const closing = marks.find(({ start }) => start > firstEntry);
  const marked = opening ?? closing;
  if (!marked) return;
  const parts = [
    ...(opening ? [{ start: lines[0].start, end: nextLineStart(text, opening.end) }] : []),
    ...(closing ? [{ start: closing.start, end: text.length }] : []),
  ];
  const hasMore = parts.some(({ start, end }) => /[\r\n]/.test(text.slice(start, end).trim()));
  yield {
    span: wholeLine(marked),
    edits: parts.map((part) => replacement(part, '')),
    describe: () => ({
      id: 'remove-fences',
      message: fenceText(),
      title: hasMore ? t('Remove the fences and the text outside them') : t('Remove the fences'),
    }),
  };
}

/** Comments out a chat's words before the first entry and after the last. Without a fence, deleting them is unsafe. */
function* chatRemarks(lines: readonly Line[]): Iterable<Repair> {
  const isWritten = ({ role }: Line): boolean => role !== 'blank' && role !== 'comment';
  const last = lines.findLastIndex(isEntry);
  const after = lines.findIndex((line, i) => i > last && isWritten(line) && line.indent === '');
  const parts = [
    { part: lines.slice(0, Math.max(0, lines.findIndex(isEntry))), above: undefined },
    { part: after < 0 ? [] : lines.slice(after), above: lines[after - 1] },
  ].flatMap(({ part, above }) => {
    const written = part.filter(isWritten);
    const isTalk =
      written.some((line) => isRemark(line, above) && line.text !== '---') || /^ya?ml$/i.test(written[0]?.text ?? '');
    return isTalk && !written.some(resemblesEntry) ? [written] : [];
  });
  if (parts.length === 0) return;
  yield {
    span: wholeLine(parts[0][0]),
    edits: parts.flat().map(({ start }) => insertion(start, '# ')),
    doubt: parts.flat().some(({ owner }) => owner) ? 0 : 1,
    describe: makeComment,
  };
}

const LINE_NUMBER = /^ *\d+(?: ?[:|\u2502]|\t|\.)?/;

/** The numbered lines around a fault. Numbers in a prompt's own list are not among them. */
function numberedLines(lines: readonly Line[], fault: Line | undefined): readonly Line[] {
  const at = lines.findIndex(({ start }) => start === fault?.start);
  const isPlain = (line: Line): boolean => !LINE_NUMBER.test(line.text);
  const end = lines.findIndex((line, i) => i >= at && isPlain(line));
  return lines.slice(lines.findLastIndex((line, i) => i <= at && isPlain(line)) + 1, end < 0 ? undefined : end);
}

/** Removes a pasted margin: line numbers, the `>` of a quoted mail, or the `+` of a diff. */
function* margins(all: readonly Line[], suspects: readonly Line[]): Iterable<Repair> {
  const numbered = numberedLines(all, suspects.find(({ text }) => LINE_NUMBER.test(text)) ?? all[0]);
  const forms: [RegExp, string, readonly Line[]][] = [
    [/^> ?/, '', all],
    [/^\+/, '', all],
    [/^\+/, ' ', all],
    [/^\+ ?/, '', all],
    ...[0, 1, 2, 3, 4].map((gap): [RegExp, string, readonly Line[]] => [
      new RegExp(`${LINE_NUMBER.source} {0,${gap}}`),
      '',
      numbered,
    ]),
  ];
  for (const [form, instead, lines] of forms) {
    const edits = lines.flatMap((line) => {
      const margin = form.exec(line.text)?.[0];
      return margin ? [replacement(startOfLine(line, margin.length), instead)] : [];
    });
    if (edits.length === 0) continue;
    yield {
      span: edits[0],
      edits,
      describe: () => ({
        id: 'remove-margin',
        message: t('This mark in the margin is not part of the YAML. Remove it from each line.'),
        title: t('Remove the marks in the margin'),
      }),
    };
  }
}

const TAB_WIDTHS = [2, 4, 8, 3];
const LINES_SAMPLED = 300;

function plainIndent(indent: string, width: number): string {
  return [...indent].reduce((done, space) => {
    if (space === '\t') return done.padEnd(done.length + width - (done.length % width));
    return done + (space === '-' ? space : space === '\u3000' && width === 2 ? '  ' : ' ');
  }, '');
}

/** What comes before a line's first word. In block text, white space after the margin is the author's. */
function leadOf({ role, margin, indent, text }: Line): string {
  if (margin !== undefined) return role === 'text' || (role === 'blank' && text.startsWith(margin)) ? margin : '';
  return role === 'code' ? (/^\s*(?:-\s+)?/.exec(text)?.[0] ?? '') : role === 'spilt' ? '' : indent;
}

const hasOddLead = (line: Line): boolean => /[^ -]/.test(leadOf(line));

export const plainSpaces = (space: string): Wording => ({
  id: 'plain-spaces',
  message: oddSpaceText(space),
  title: space === '\t' ? t('Replace tabs with spaces') : t('Use plain spaces'),
});

/** Tabs and special spaces become plain ones, at the width at which the lines fit best. */
function* oddIndents(lines: readonly Line[], steps: Indentation): Iterable<Repair> {
  const odd = lines.filter(hasOddLead);
  const marked = odd.find(hasOddIndent) ?? odd[0];
  if (!marked) return;
  const sample = outlined(lines.slice(0, LINES_SAMPLED));
  const misfits = (width: number): number => {
    const start = (line: Line): Start => {
      const lead = plainIndent(leadOf(line), width);
      const dash = lead.indexOf('-');
      return dash < 0 ? { indent: lead.length, dashWidth: 0 } : { indent: dash, dashWidth: lead.length - dash };
    };
    return outlinesOf(sample, steps, start).filter(({ fits }) => !fits).length;
  };
  const counts = TAB_WIDTHS.map(misfits);
  const width = TAB_WIDTHS[counts.indexOf(Math.min(...counts))];
  const edits: Edit[] = odd.map((line) =>
    replacement(startOfLine(line, leadOf(line).length), plainIndent(leadOf(line), width)),
  );
  const at = marked.start + marked.text.search(/[^ -]/);
  const character = marked.text[at - marked.start];
  yield {
    span: { start: at, end: at + 1 },
    edits,
    describe: () => plainSpaces(character),
  };
}

/** Reading all lines of a long file is slow, so each kind of repair runs only if a line near the fault suggests it. */
export function* pastingRepairs({ text, lines: near, suspects, allLines }: Scene): Iterable<Repair> {
  const shows = (test: (line: Line) => boolean): boolean =>
    (near.length === 0 || near.some(test)) && allLines().length > 0;
  const reachesEnd = near[0]?.start < LONGEST_TALK || (near.at(-1)?.end ?? 0) > text.length - LONGEST_TALK;
  if (shows(hasOddLead)) yield* oddIndents(allLines(), usualSteps(allLines().slice(0, LINES_SAMPLED)));
  if (shows(isFence)) yield* fences(text, allLines());
  if (
    reachesEnd &&
    shows(
      (line) =>
        line.indent === '' && line.text !== '' && line.role !== 'comment' && !isEntry(line) && !resemblesEntry(line),
    )
  )
    yield* chatRemarks(allLines());
  if (shows((line) => line.role !== 'text' && (/^[>+]/.test(line.text) || LINE_NUMBER.test(line.text))))
    yield* margins(allLines(), suspects);
}
