// Repairs for text of several lines: lines that stand too far left of it, and a lost `|`.
import { t } from '@vscode/l10n';
import { codeSpan, keyOf, type Line, opensBlockText, valueTokens } from '../../model/lines';
import { takesProse } from '../../model/schema';
import { type Edit, insertion, replacement } from '../../syntax/edits';
import { quoted } from '../../wording/names';
import { hasOddIndent } from './outline';
import type { Repair, Scene } from './repair';

const spaces = (count: number): string => ' '.repeat(Math.max(0, count));
const depthOf = ({ text }: Line): number => text.search(/[^ ]/);
const pushed = (lines: readonly Line[], by: number): Edit[] => lines.map(({ start }) => insertion(start, spaces(by)));
const indentedTo = (line: Line, column: number): Edit =>
  replacement({ start: line.start, end: line.start + line.indent.length }, spaces(column));

/** Each way to indent spilt lines back into their text, with its doubt. In block text, each gives another value. */
function* waysBack({ lines, steps }: Scene, owner: Line, spilt: readonly Line[]): Iterable<[Edit[], number]> {
  const usual = owner.column + steps.toKey;
  const above = lines.filter((line) => line.owner === owner && line.role === 'text');
  const column = above[0]?.margin?.length ?? above[0]?.indent.length ?? usual;
  const least = Math.min(...spilt.map(depthOf));
  const [short, deep] = [
    spilt.filter((line) => depthOf(line) < column),
    spilt.filter((line) => depthOf(line) >= column),
  ];
  if (short.length === 0) return;
  if (!opensBlockText(owner)) {
    yield [short.map((line) => indentedTo(line, column)), 0];
    return;
  }
  if (least === usual && above.length > 0) {
    // The spilt lines have the usual indentation, so the lines above them are the ones out of place.
    yield [above.map((line) => replacement({ start: line.start, end: line.start + column - usual }, '')), 0];
    return;
  }
  if (short.every(({ indent }) => !indent.includes('\t') && indent.length >= column)) {
    yield [short.map((line) => indentedTo(line, line.indent.length)), 0];
    return;
  }
  const hasTabs = short.every(hasOddIndent);
  if (hasTabs) {
    const shortest = Math.min(...short.map(({ indent }) => indent.length));
    yield [short.map((line) => indentedTo(line, column + steps.toKey * (line.indent.length - shortest))), 0];
  }
  // Lines that reach the text's column may have been pasted with the others, or may have been there before.
  const before = spilt[spilt.indexOf(deep[0]) - 1];
  const mayBeNested =
    least <= owner.column && column - least <= 4 && /[:[{]\s*$|^\s*(?:[-*]|\d+\.) /.test(before?.text ?? '');
  const isPastedWhole = above.length === 0 && short.length > 1;
  const isPastedOver = deep.length > 0 && short[short.length - 1].start > deep[0].start;
  const standsInLine = deep.some((line) => depthOf(line) === column);
  // One tab is too little for a deep margin, so the tab may be part of the text.
  const mayBeText = !hasTabs || short.every(({ indent }) => indent === '\t' && column > 4);
  if (mayBeText)
    yield [pushed(spilt, column - least), standsInLine && !mayBeNested && !isPastedOver && !isPastedWhole ? 1 : 0];
  if (mayBeText && deep.length > 0 && !isPastedWhole) yield [pushed(short, column - least), 0];

  const [last, next] = [spilt[spilt.length - 1], lines[lines.indexOf(spilt[spilt.length - 1]) + 1]];
  if (next?.role === 'comment' && depthOf(next) === least && depthOf(last) < column)
    yield [pushed([...spilt, next], column - least), 0];
  if (short.length > 1) return;
  // One line that has lost its indentation may have been nested in the text.
  const previous = above.at(-1);
  const isAtMargin = short[0].indent === '';
  const neighbours = [previous, deep[0]]
    .map((line) => (line ? depthOf(line) : column))
    .filter((depth) => depth > column);
  const depths = isAtMargin && neighbours.length < 2 ? [] : neighbours;
  if (previous && (isAtMargin ? /[[{]\s*$/ : /[:[{]\s*$/).test(previous.text)) depths.push(depthOf(previous) + 2);
  for (const depth of depths) yield [[indentedTo(short[0], depth)], 0];
}

export function* blockTextRepairs(scene: Scene): Iterable<Repair> {
  const { lines, suspects, text } = scene;
  for (const owner of [...new Set(suspects.map((line) => line.owner ?? line))].slice(0, 3)) {
    const own = lines.filter((line) => line.owner === owner && line.role !== 'blank');
    const spilt = own.filter(({ role }) => role === 'spilt');
    const key = quoted(keyOf(owner));
    // In YAML that parses, a word with a colon is the author's own key as likely as it is text.
    const isText = spilt.length > 0 && (scene.hasSyntaxError || !/^\s*[\p{L}\p{N}_-]+:(?: |$)/u.test(spilt[0].text));
    for (const [edits, doubt] of isText ? waysBack(scene, owner, spilt) : []) {
      const marked = lines.find(({ start }) => start === edits[0]?.start);
      if (!marked) continue;
      const describe: Repair['describe'] = () => ({
        id: 'indent-text',
        message: t('This line does not line up with the text of {key}, so YAML does not read it as part of that.', {
          key,
        }),
        title: t('Line it up with the text'),
      });
      yield { span: codeSpan(marked), edits, doubt, describe };
    }
    if (!scene.hasSyntaxError || own.length < 2 || valueTokens(owner).length > 0 || !takesProse(keyOf(owner))) continue;
    // Only the file's other texts tell whether line breaks are meant to be kept.
    for (const header of new Set(['|', ...(text.match(/(?<=: )[|>][-+]?(?=\r?$)/gm) ?? ['>'])])) {
      yield {
        span: codeSpan(owner),
        edits: [
          replacement(
            { start: codeSpan(owner).end, end: owner.comment ? codeSpan(owner).end : owner.end },
            ` ${header}`,
          ),
        ],
        describe: () => ({
          id: 'add-sign',
          message: t('Text of several lines needs a | after its key. Without it, YAML looks for keys in the text.'),
          title: t('Add {sign} after the key', { sign: quoted(header) }),
        }),
      };
    }
  }
}
