// Sizes from character counts. All text is monospaced, so no browser is needed and the panel and the export agree.
import { widthOf } from '../columns';
import type { Size } from './geometry';
import type { Arrow, Box, Region } from './picture';

export interface Font {
  readonly size: number;
  readonly lineHeight: number;
}

export const TITLE: Font = { size: 13, lineHeight: 17 };
export const SMALL: Font = { size: 11, lineHeight: 14 };
export const PADDING = 12;
/** How far a judge's points stick out. */
export const POINT = 12;
const CELL = 0.61;
const WIDEST_LINE = 26;
const MOST_LINES = 3;
const LEAST_WIDTH = 88;
/** Wide enough for any usual limit, so that editing the limit does not change the layout. */
const LEAST_LOOP_JUDGE_WIDTH = 184;
const LABEL_PADDING = 4;

/** Wraps text, after a separator where possible. What does not fit in three lines is cut; the tooltip has it all. */
export function wrapped(text: string): string[] {
  const lines = [''];
  for (const word of text.split(/(?<=[\s_.-])/)) {
    for (const piece of widthOf(word) > WIDEST_LINE ? word : [word]) {
      if (widthOf((lines[lines.length - 1] + piece).trimEnd()) <= WIDEST_LINE) lines[lines.length - 1] += piece;
      else if (lines.length < MOST_LINES) lines.push(piece);
      else return lines.map((line, i) => line.trimEnd() + (i === MOST_LINES - 1 ? '…' : ''));
    }
  }
  return lines.map((line) => line.trimEnd());
}

export function textSize(lines: readonly string[], font: Font): Size {
  return {
    width: Math.ceil(Math.max(0, ...lines.map(widthOf)) * font.size * CELL),
    height: lines.length * font.lineHeight,
  };
}

/** The size of a label, with room for two digits in each number, so that editing one does not change the layout. */
function tagSize(lines: readonly string[]): Size {
  const { width, height } = textSize(
    lines.map((line) => line.replace(/\d+/g, (digits) => digits.padStart(2))),
    SMALL,
  );
  return { width: width + 2 * LABEL_PADDING, height: height + 2 };
}

export function labelLines({ labels }: Arrow): string[] {
  return labels.flatMap(wrapped);
}

export function labelSize(arrow: Arrow): Size | undefined {
  return arrow.labels.length > 0 ? tagSize(labelLines(arrow)) : undefined;
}

export function captionSize({ caption }: Region): Size {
  return tagSize([caption]);
}

export function boxSize(box: Box): Size {
  if (box.kind === 'start' || box.stub) return { width: textSize([box.title], SMALL).width + 2 * PADDING, height: 22 };
  if (box.branches) {
    const heading = textSize(wrapped(box.title), SMALL);
    const sizes = box.branches.map(boxSize);
    return {
      width: Math.max(
        heading.width + 2 * PADDING,
        sizes.reduce((sum, { width }) => sum + width + PADDING, PADDING),
      ),
      height: heading.height + Math.max(...sizes.map(({ height }) => height)) + 2 * PADDING,
    };
  }
  const title = textSize(wrapped(box.title), TITLE);
  const details = textSize(box.details.flatMap(wrapped), SMALL);
  const sides = 2 * PADDING + (box.kind === 'llm' ? 0 : 2 * POINT) + (box.human ? PADDING : 0);
  const least = box.kind === 'judge' && box.loop ? LEAST_LOOP_JUDGE_WIDTH : LEAST_WIDTH;
  return {
    width: Math.max(least, Math.max(title.width, details.width) + sides),
    height: Math.max(36, title.height + details.height + 16),
  };
}
