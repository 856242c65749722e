// Repairs that shift a line or a block to another column, with or without a dash, or put back the key above it.
import { t } from '@vscode/l10n';
import { codeSpan, keyOf, type Line } from '../../model/lines';
import { PARENT_KEYS } from '../../model/schema';
import { type Edit, insertion, replacement } from '../../syntax/edits';
import { lineBreakAt } from '../../syntax/lines';
import { nameOf } from '../../syntax/tokens';
import { quoted } from '../../wording/names';
import { sentences } from '../../wording/sentences';
import {
  follow,
  hasOddIndent,
  type Outline,
  outlined,
  outlinesOf,
  possibleStarts,
  type Start,
  startOf,
  startText,
} from './outline';
import { plainSpaces } from './pasting';
import type { Repair, Scene, Wording } from './repair';

/** How many lines below a shifted block must still fit. */
const LINES_AHEAD = 12;
const MOST_SHIFTS = 24;

/** New starts for the lines from `first` on. */
interface Shift {
  readonly first: number;
  readonly starts: readonly Start[];
  /** The outline after the first shifted line. */
  readonly outline: Outline;
  readonly unusual: number;
}

const sameStart = (a: Start, b: Start): boolean => a.indent === b.indent && a.dashWidth === b.dashWidth;

/** Where a later line of the block goes, when the first one goes from `old` to `start`. */
function following(line: Line, old: Start, start: Start): Start {
  const own = startOf(line);
  const isSibling = own.indent === old.indent;
  if (isSibling && own.dashWidth > 0 && old.dashWidth > 0)
    return start.dashWidth > 0 ? { ...own, indent: start.indent } : start;
  if (isSibling && !line.key && !line.dash && start.dashWidth > 0) return start;
  return { ...own, indent: own.indent + start.indent + start.dashWidth - old.indent - old.dashWidth };
}

class Shifter {
  readonly lines: readonly Line[];
  readonly outlines: readonly Outline[];

  constructor(private readonly scene: Scene) {
    this.lines = outlined(scene.lines);
    this.outlines = outlinesOf(this.lines, scene.steps);
  }

  isOutOfLine(index: number): boolean {
    return !this.outlines[index + 1].fits || hasOddIndent(this.lines[index]);
  }

  /**
   * The lines that may have put this one out of line: itself, the one above, and those that open the levels around it.
   */
  causesOf(index: number): number[] {
    const causes = [index];
    let deepest = Number.POSITIVE_INFINITY;
    for (let above = index - 1; above >= 0 && causes.length < 8; above--) {
      const { indent, column } = this.lines[above];
      const startsLevel = above === 0 || this.lines[above - 1].indent.length < indent.length;
      if (column < deepest || (column === deepest && startsLevel)) causes.push(above);
      deepest = Math.min(deepest, column);
    }
    return causes;
  }

  /**
   * Each shift of a block that starts at `first`, after which the line at `fault` and the lines below the block fit.
   */
  *shiftsFrom(first: number, fault: number): Iterable<Shift> {
    const { lines, scene } = this;
    const old = startOf(lines[first]);
    for (const start of this.startsFor(first)) {
      const outline = follow(this.outlines[first], lines[first], start, scene.steps);
      const starts = [start];
      for (
        let after = outline, next = first + 1;
        after.fits || (next > first + 1 && this.hasOwnFault(next - 1, fault));
        next++
      ) {
        const unusual = this.unusualAhead(after, next, fault);
        if (unusual !== undefined) yield { first, starts: [...starts], outline, unusual };
        const own = next < lines.length && !hasOddIndent(lines[next]) ? following(lines[next], old, start) : undefined;
        if (!own || own.indent < 0 || sameStart(own, startOf(lines[next]))) break;
        starts.push(own);
        after = follow(after, lines[next], own, scene.steps);
      }
    }
  }

  /** Whether a line other than `fault` did not fit before the shift either, as with a misplaced key. */
  private hasOwnFault(index: number, fault: number): boolean {
    return index !== fault && this.isOutOfLine(index);
  }

  private startsFor(index: number): Start[] {
    const [line, next] = [this.lines[index], this.lines[index + 1] ?? this.lines[index]];
    const { dashWidth } = this.scene.steps;
    const old = startOf(line);
    const below = next.indent.length;
    const starts = [
      ...possibleStarts(this.outlines[index], this.scene.steps),
      { indent: below, dashWidth: old.dashWidth },
      { indent: below - dashWidth, dashWidth },
      ...(line.dash && below > old.indent + 1 ? [{ indent: old.indent, dashWidth: below - old.indent }] : []),
    ];
    return starts.filter(
      (start, i) =>
        start.indent >= 0 &&
        (hasOddIndent(line) || !sameStart(start, old)) &&
        starts.findIndex((other) => sameStart(other, start)) === i,
    );
  }

  /** How many more steps are unusual than before. Undefined if a line ahead no longer fits, or the one at `fault` still does not. */
  private unusualAhead(outline: Outline, from: number, fault: number): number | undefined {
    let after = outline;
    const end = Math.min(this.lines.length, Math.max(from, fault) + LINES_AHEAD);
    for (let index = from; index < end; index++) {
      after = follow(after, this.lines[index], startOf(this.lines[index]), this.scene.steps);
      if (!after.fits && (index === from || !this.hasOwnFault(index, fault))) return undefined;
    }
    return after.unusual - this.outlines[end].unusual;
  }
}

/** Text, comments and the later lines of a value in brackets go with the line above them. */
function editsOf({ lines: all }: Scene, lines: readonly Line[], { first, starts }: Shift): Edit[] {
  return starts.flatMap(({ indent, dashWidth }, i) => {
    const line = lines[first + i];
    const start = startText(starts[i]);
    const by = hasOddIndent(line) ? 0 : indent + dashWidth - line.column;
    const isLast = i === starts.length - 1;
    const below = all.slice(
      all.indexOf(line) + 1,
      lines[first + i + 1] ? all.indexOf(lines[first + i + 1]) : undefined,
    );
    const stays = ({ role }: Line): boolean => role === 'blank' || (role === 'comment' && isLast);
    const moved = below.filter((other) => by !== 0 && !stays(other) && other.indent.length + by >= 0);
    return [
      replacement({ start: line.start, end: Math.min(line.end, line.start + line.column) }, start),
      ...moved.map((other) =>
        replacement({ start: other.start, end: other.start + Math.max(0, -by) }, ' '.repeat(Math.max(0, by))),
      ),
    ];
  });
}

function describe(line: Line, { starts: [start, ...others], outline: { level } }: Shift): Wording {
  if (!line.dash && start.dashWidth > 0)
    return {
      id: 'add-dash',
      message: t('This line starts a new list item, and has no dash. Add one.'),
      title: t('Add the dash'),
    };
  if (line.dash && start.dashWidth === 0)
    return {
      id: 'remove-dash',
      message: t('This dash starts a new list item, where the line belongs to the one above. Remove the dash.'),
      title: t('Remove the dash'),
    };
  if (line.indent.includes('\t')) return plainSpaces('\t');
  const { parent, outer } = line.dash && level.outer ? level.outer : level;
  const isBlock = others.length > 0;
  const cause =
    start.indent > line.indent.length
      ? isBlock
        ? t('The block that starts here is not indented far enough.')
        : t('This line is not indented far enough.')
      : start.indent < line.indent.length
        ? isBlock
          ? t('The block that starts here is indented too far.')
          : t('This line is indented too far.')
        : t('The spaces after this dash do not match the lines below it.');
  const home =
    parent !== undefined
      ? t('It belongs under {parent}.', { parent: quoted(parent) })
      : outer
        ? t('It belongs to the list item above.')
        : t('It belongs at the top level.');
  return { id: 'shift-lines', message: sentences(cause, home), title: t('Correct the indentation') };
}

function* lostParents({ text, steps }: Scene, line: Line): Iterable<Repair> {
  const key = keyOf(line) ?? (line.tokens[1]?.text === '{' && line.tokens[2] ? nameOf(line.tokens[2]) : '');
  const column = line.indent.length - (line.dash ? steps.toDash : steps.toKey);
  for (const parent of column < 0 ? [] : (PARENT_KEYS.get(key) ?? [])) {
    yield {
      span: codeSpan(line),
      edits: [insertion(line.start, `${' '.repeat(column)}${parent}:${lineBreakAt(text, line.start)}`)],
      doubt: text.includes(`${parent}:`) ? 0 : 0.5,
      describe: () => ({
        id: 'add-parent',
        message: t('This line belongs under {parent}, and that key is missing above it.', { parent: quoted(parent) }),
        title: t('Add {key}', { key: quoted(parent) }),
      }),
    };
  }
}

export function* shiftRepairs(scene: Scene): Iterable<Repair> {
  const shifter = new Shifter(scene);
  const { lines } = shifter;
  const suspects = scene.suspects.map((line) => lines.indexOf(line)).filter((index) => index >= 0);
  const [nearest = 0] = suspects;
  const outOfLine = [...lines.keys()].filter((index) => shifter.isOutOfLine(index));
  // A fault can throw the lines below it out of line too, so the first of a run counts.
  const faults = outOfLine
    .filter((index) => !outOfLine.includes(index - 1) || index === nearest)
    .sort((a, b) => Math.abs(a - nearest) - Math.abs(b - nearest))
    .slice(0, 2);
  const starts = new Map(
    [...suspects.slice(0, 2), ...faults].flatMap((fault) =>
      (outOfLine.includes(fault) ? shifter.causesOf(fault) : [fault]).map(
        (first) => [`${first} ${fault}`, { first, fault }] as const,
      ),
    ),
  );
  const shifts = [...starts.values()].flatMap(({ first, fault }) => [...shifter.shiftsFrom(first, fault)]);
  shifts.sort((a, b) => a.unusual - b.unusual || a.starts.length - b.starts.length);
  for (const shift of shifts.slice(0, MOST_SHIFTS)) {
    const line = lines[shift.first];
    const edits = editsOf(scene, lines, shift);
    const repair = { span: codeSpan(line), describe: () => describe(line, shift) };
    if (shift.starts.length === 1 && edits.length > 1) yield { ...repair, edits: edits.slice(0, 1) };
    yield { ...repair, edits };
  }
  for (const index of new Set([...suspects.slice(0, 1), ...faults])) yield* lostParents(scene, lines[index]);
}
