// Broken text has no data to compare a repair with. So each line is read by itself, and must say the same afterwards.
import { isEntry, type Line, readLines, resemblesEntry } from '../model/lines';
import { takesProse } from '../model/schema';
import { chunkAt } from '../syntax/chunker';
import type { YamlDocument } from '../syntax/document';
import { type Edit, inTextOrder, offsetMap, spanAfter } from '../syntax/edits';
import { firstLine, lineEnd } from '../syntax/lines';
import { hitAt, membersIn, rootOf } from '../syntax/locate';
import { ESCAPE, unescaped, withoutEntities } from '../syntax/quoting';
import { binarySearch, type Span, touches } from '../syntax/spans';
import { isScalarToken, type Token } from '../syntax/tokens';

/** How far from an edit a line can be, and still be read differently because of it. */
const REACH = 2000;

/** Widens a span by `reach`, and then to whole chunks, so that its first line is not inside a value. */
export function chunksAround({ text, layout }: YamlDocument, { start, end }: Span, reach = REACH): Span {
  const { starts } = layout;
  const first = chunkAt(layout, start - reach);
  return {
    start: first > 0 ? starts[first] : firstLine(text).start,
    end: starts[Math.max(0, chunkAt(layout, end + reach)) + 1] ?? text.length,
  };
}

const collapsed = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** Whether each line of the edited prose was in the text before, allowing for other quoting and pasted margins. */
function keepsProse(before: string, after: YamlDocument, edited: readonly Span[]): boolean {
  let readings: string[] | undefined;
  const isWritten = (line: string): boolean => {
    readings ??= [
      before,
      unescaped(before),
      unescaped(withoutEntities(before).replaceAll("\\'", "'")),
      withoutEntities(before).replaceAll("''", "'"),
      before.replace(/\\(["\\])/g, '$1'),
      before.replace(ESCAPE, (found) => (/^\\[nt"\\]$/.test(found) ? unescaped(found) : found)),
      before.replace(/^(?:[>+]| *\d+ ?\W?)/gm, ''),
      before.replace(/['\\]'/g, "'"),
      before.replace(/["']\s+\+|"|(?<!\w)'|'(?!\w)/g, ''),
    ].map(collapsed);
    return readings.some((reading) => reading.includes(collapsed(line)));
  };
  return edited.every((span) =>
    [...membersIn(rootOf(after), span)].every(
      ({ key, node }) =>
        !takesProse(key?.name) || !touches(node, span) || (node.name ?? '').split('\n').every(isWritten),
    ),
  );
}

const contentOf = ({ text, margin = '' }: Line): string => text.slice(margin.length);

/** Whether text edits leave every key a key, every value on other lines as it was, and every prompt as it is written. */
export function keepsValues(before: YamlDocument, after: YamlDocument, unordered: readonly Edit[]): boolean {
  const edits = inTextOrder(unordered);
  const moved = offsetMap(edits);
  const area = chunksAround(before, { start: edits[0].start, end: edits[edits.length - 1].end });
  const areaAfter = { start: area.start, end: moved(area.end) };
  const linesAfter = readLines(after.text, areaAfter);
  const blockText = new Map(linesAfter.map((line) => [line.end, line]));
  const isBlank = ({ start, end, text }: Edit): boolean => (before.text.slice(start, end) + text).trim() === '';

  const editsOn = (line: Line): Edit[] => {
    const found: Edit[] = [];
    for (let i = binarySearch(edits.length, (k) => edits[k].start, line.end); i >= 0; i--) {
      if (edits[i].end < line.start || (edits[i].end === line.start && edits[i].start < line.start)) break;
      found.push(edits[i]);
    }
    return found;
  };
  const keepsToken = (token: Token, next: Token | undefined): boolean => {
    // Without the bracket that opens its value, a line's last comma reads as text.
    const lengths = [token.text.length, token.text.replace(/ *[,\]}]+$/, '').length];
    if (lengths.includes(0)) return true;
    const hit = hitAt(after, moved(token.start));
    if (next?.type === 'colon' && hit?.isKey) return hit.node.end - hit.node.start === token.text.length;
    if (!hit || hit.isKey) return false;
    const { start, end, name } = hit.node;
    const startsHere = start === moved(token.start) && next?.type !== 'colon';
    if (startsHere && (lengths.includes(end - start) || takesProse(String(hit.path.at(-1))))) return true;
    return name === hitAt(before, token.start)?.node.name;
  };
  const keepsLine = (line: Line): boolean => {
    // The lines of a split value are known to be one value, whatever they look like.
    if (before.faults.some(({ value }) => value && touches(value, line))) return true;
    const own = editsOn(line);
    const isTakenAway = own.some(
      ({ start, end }) => start <= line.start && end >= line.end && end - start > line.text.length,
    );
    const standsElsewhere = (): boolean =>
      linesAfter.some(({ role, text }) => role === line.role && text === line.text);
    if (isTakenAway) return (line.role !== 'text' && !isEntry(line)) || standsElsewhere();
    if (line.role === 'text' && line.margin !== undefined) {
      const now = blockText.get(lineEnd(after.text, moved(line.end)));
      return now?.margin !== undefined && contentOf(now) === contentOf(line);
    }
    if (!own.every(isBlank) || own.some(({ start }) => start > line.start + line.indent.length)) return true;
    if (line.role !== 'code' || !(line.key || line.dash || line.inBrackets || resemblesEntry(line))) return true;
    // Text that is still broken is judged by the repair of its own slip.
    if (after.damaged.some(({ start, end }) => start <= moved(line.end) && moved(line.end) < end) && own.length === 0)
      return true;
    return line.tokens.every((token, i) => !isScalarToken(token) || keepsToken(token, line.tokens[i + 1]));
  };
  const edited = edits.map((edit) => spanAfter(edit, moved));
  return (
    readLines(before.text, area).every(keepsLine) && keepsProse(before.text.slice(area.start, area.end), after, edited)
  );
}
