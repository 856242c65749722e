// Repairs that indent many lines at once, going by where the schema allows their keys.
import { t } from '@vscode/l10n';
import { codeSpan, keyOf, type Line, valueTokens } from '../../model/lines';
import { allows } from '../../model/schema';
import { replacement } from '../../syntax/edits';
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
  TOP,
} from './outline';
import type { Repair, Scene } from './repair';

/** The one start at which a line fits. Where several do, a line that stood level with the one above stays so. */
function onlyStart({ steps }: Scene, outline: Outline, line: Line, level: number | undefined): Start | undefined {
  const fitting = possibleStarts(outline, steps).filter((start) => {
    const after = follow(outline, line, start, steps);
    const isChecked =
      after.level.schema !== undefined &&
      (after.level.schema.properties !== undefined) === !line.key?.text.includes('.');
    return (
      start.dashWidth > 0 === (line.dash !== undefined) &&
      after.fits &&
      (isChecked || !line.key || outline.opener !== undefined)
    );
  });
  return fitting.length === 1 ? fitting[0] : fitting.find(({ indent }) => indent === level);
}

/** After a paste, each line may be deeper than the last, or all may stand at the margin. */
function* byTheirKeys(scene: Scene): Iterable<Repair> {
  const { steps } = scene;
  const lines = outlined(scene.lines);
  const moved: [Line, Start][] = [];
  let outline = TOP;
  let above = 0;
  for (const [i, line] of lines.entries()) {
    const asItIs = follow(outline, line, startOf(line), steps);
    const isFine = asItIs.fits && !hasOddIndent(line) && (asItIs.unusual === outline.unusual || moved.length === 0);
    const start: Start | undefined = isFine
      ? startOf(line)
      : onlyStart(scene, outline, line, lines[i - 1]?.indent === line.indent ? above : undefined);
    if (!start) return;
    if (startText(start) !== line.text.slice(0, line.column)) moved.push([line, start]);
    [outline, above] = [follow(outline, line, start, steps), start.indent];
  }
  // Nothing tells how the lines of a text were indented.
  if (moved.length < 2 || scene.lines.some(({ owner }) => moved.some(([line]) => line === owner))) return;
  yield {
    span: codeSpan(moved[0][0]),
    edits: moved.map(([line, start]) =>
      replacement({ start: line.start, end: line.start + line.column }, startText(start)),
    ),
    doubt: 1,
    describe: () => ({
      id: 'shift-lines',
      message: t('From here on, the lines are not indented as their keys need.'),
      title: t('Correct the indentation'),
    }),
  };
}

/** Other tools name a node by its key, as in `draft:` above `kind: llm`. */
function* namedItems({ lines: all, steps }: Scene): Iterable<Repair> {
  const lines = outlined(all);
  const outlines = outlinesOf(lines, steps);
  let list: Line | undefined;
  const named = lines.filter((line, i) => {
    const { opener } = outlines[i + 1];
    if (line.column === 0)
      list = allows(opener?.schema, 'array') && opener?.schema?.items?.properties?.id ? line : undefined;
    const below: Line | undefined = lines[i + 1];
    const holdsKind = below !== undefined && keyOf(below) === 'kind' && below.indent.length > line.indent.length;
    return (
      list !== undefined &&
      line !== list &&
      line.key !== undefined &&
      valueTokens(line).length === 0 &&
      holdsKind &&
      !opener?.schema
    );
  });
  if (named.length === 0) return;
  yield {
    span: codeSpan(named[0]),
    edits: named.map((line) => {
      const column = lines[lines.indexOf(line) + 1].indent.length;
      const indent = line.dash ? line.indent.length : Math.max(0, column - steps.dashWidth);
      const start = startText({ indent, dashWidth: column - indent });
      return replacement({ start: line.start, end: codeSpan(line).end }, `${start}id: ${line.key?.text}`);
    }),
    describe: () => ({
      id: 'name-by-id',
      message: t('A node is a list item that has its name under id.'),
      title: t('Write the name as an id'),
    }),
  };
}

export function* reindentRepairs(scene: Scene): Iterable<Repair> {
  yield* byTheirKeys(scene);
  yield* namedItems(scene);
}
