import type { Point, Rect } from './geometry';
import type { Layout, Route } from './layout';
import { MarkPlacer } from './marks';
import { boxSize, type Font, labelLines, PADDING, POINT, SMALL, TITLE, textSize, wrapped } from './measure';
import { cornerRadius, onOutline } from './outline';
import type { Arrow, Box, Mark, Region } from './picture';
import type { Planned } from './plan';
import { EXPORT_COLOURS, PICTURE_STYLE } from './style';

type Attributes = Record<string, string | number | undefined>;

const HEADING_HEIGHT = 52;
const BEND_RADIUS = 8;
const HEAD_LENGTH = 8;

function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const round = (number: number): number => Math.round(number * 10) / 10;
const at = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;

function tag(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${typeof value === 'number' ? round(value) : escaped(value)}"`,
  );
  return `<${name}${written.join('')}${children.length > 0 ? `>${children.join('')}</${name}>` : '/>'}`;
}

function rect({ x, y, width, height }: Rect, attributes: Attributes): string {
  return tag('rect', { x: x - width / 2, y: y - height / 2, width, height, ...attributes });
}

function lines(texts: readonly string[], x: number, top: number, font: Font, className?: string): string {
  return texts
    .map((text, i) => tag('text', { x, y: top + (i + 0.5) * font.lineHeight, class: className }, escaped(text)))
    .join('');
}

/** A cross on a disc or an exclamation mark on a triangle, so that colour is not the only sign. */
function badge(mark: Mark, { x, y }: Point): string {
  const isError = mark.severity === 'error';
  const d = isError ? `M${at({ x: x - 8, y })}a8 8 0 1 0 16 0a8 8 0 1 0 -16 0` : `M${at({ x, y: y - 10 })}l10 17h-20z`;
  return tag(
    'g',
    { class: 'mark' },
    tag('path', { d }),
    tag('text', { x, y: isError ? y - 0.5 : y + 1 }, isError ? '×' : '!'),
  );
}

function element(
  key: string,
  classes: readonly (string | false | undefined)[],
  description: readonly string[],
  mark: Mark | undefined,
  ...children: string[]
): string {
  const tooltip = tag('title', {}, escaped([description.join(', '), ...(mark?.messages ?? [])].join('\n')));
  return `${tag('g', { class: [...classes, mark?.severity].filter(Boolean).join(' '), 'data-key': key }, tooltip, ...children)}\n`;
}

function outline(box: Box, place: Rect): string {
  if (box.kind !== 'judge') return rect(place, { class: 'shape', rx: cornerRadius(box, place) });
  const { x, y, width, height } = place;
  const side = round(width - 2 * POINT);
  const half = round(height / 2);
  return tag('path', {
    class: 'shape',
    d: `M${at({ x: x - width / 2, y })}l${POINT} -${half}h${side}l${POINT} ${half}l-${POINT} ${half}h-${side}z`,
  });
}

function drawBox(box: Box, place: Rect, marks: MarkPlacer): string {
  const { x, y, width, height } = place;
  const top = y - height / 2;
  const inset = box.kind === 'llm' || box.branches ? 0 : POINT;
  const title = wrapped(box.title);
  const parts = [outline(box, place)];
  if (box.branches) {
    parts.push(lines(title, x, top + PADDING / 2, SMALL, 'detail'));
    const sizes = box.branches.map(boxSize);
    const middle = y + textSize(title, SMALL).height / 2;
    let left = x - sizes.reduce((sum, size) => sum + size.width + PADDING, -PADDING) / 2;
    box.branches.forEach((branch, i) => {
      parts.push(drawBox(branch, { ...sizes[i], x: left + sizes[i].width / 2, y: middle }, marks));
      left += sizes[i].width + PADDING;
    });
  } else if (box.kind === 'start' || box.stub) {
    parts.push(lines(title, x, y - SMALL.lineHeight / 2, SMALL));
  } else {
    const details = box.details.flatMap(wrapped);
    const titleHeight = textSize(title, TITLE).height;
    const textTop = y - (titleHeight + textSize(details, SMALL).height) / 2;
    const centre = x + (box.human ? PADDING / 2 : 0);
    parts.push(
      lines(title, centre, textTop, TITLE, 'title'),
      lines(details, centre, textTop + titleHeight, SMALL, 'detail'),
    );
    const person = `M${at({ x: x - width / 2 + inset + 9, y: y - 4 })}a3 3 0 1 0 6 0a3 3 0 1 0 -6 0m-2.5 11a5.5 6.5 0 0 1 11 0z`;
    if (box.human) parts.push(tag('path', { class: 'person', d: person }));
  }
  if (box.mark) parts.push(badge(box.mark, marks.onBox(place, inset)));
  return element(box.key, ['box', box.kind, box.stub && 'stub'], [box.title, ...box.details], box.mark, ...parts);
}

function roundedPath(points: readonly Point[]): string {
  const towards = (bend: Point, { x, y }: Point): Point => {
    const share = Math.min(0.5, BEND_RADIUS / Math.hypot(x - bend.x, y - bend.y));
    return { x: bend.x + (x - bend.x) * share, y: bend.y + (y - bend.y) * share };
  };
  const bends = points
    .slice(1, -1)
    .map((bend, i) => `L${at(towards(bend, points[i]))}Q${at(bend)} ${at(towards(bend, points[i + 2]))}`);
  return `M${at(points[0])}${bends.join('')}L${at(points[points.length - 1])}`;
}

function drawArrow(arrow: Arrow, route: Route, name: string, marks: MarkPlacer): string {
  const { points, label } = route;
  const [before, tip] = points.slice(-2);
  const length = Math.hypot(tip.x - before.x, tip.y - before.y) || 1;
  const along = { x: ((tip.x - before.x) / length) * HEAD_LENGTH, y: ((tip.y - before.y) / length) * HEAD_LENGTH };
  const base = { x: tip.x - along.x, y: tip.y - along.y };
  const corner = (side: number): string => at({ x: base.x - (side * along.y) / 2, y: base.y + (side * along.x) / 2 });
  const d = roundedPath([...points.slice(0, -1), base]);
  const texts = labelLines(arrow);
  return element(
    arrow.key,
    ['arrow', arrow.kind],
    [name, ...arrow.labels],
    arrow.mark,
    tag('path', { class: 'reach', d }),
    tag('path', { class: 'line', d }),
    tag('path', { class: 'head', d: `M${at(tip)}L${corner(1)}L${corner(-1)}z` }),
    label ? rect(label, { class: 'label', rx: 4 }) : '',
    label ? lines(texts, label.x, label.y - textSize(texts, SMALL).height / 2, SMALL) : '',
    arrow.mark ? badge(arrow.mark, marks.onArrow(route)) : '',
  );
}

function drawRegion({ key, bounded, caption }: Region, area: Rect, place: Rect): string {
  const parts = [
    rect(area, { class: 'area', rx: 10 }),
    rect(place, { class: 'label', rx: 4 }),
    lines([caption], place.x, place.y - SMALL.lineHeight / 2, SMALL),
  ];
  return element(key, ['region', !bounded && 'unbounded'], [caption], undefined, ...parts);
}

function drawArrows({ arrows, boxes, plan }: Planned, layout: Layout, marks: MarkPlacer): string[] {
  return arrows.map((arrow, i) => {
    const { top, bottom } = plan.arrows[i];
    const { points: laid, label } = layout.routes[i];
    const down = [
      onOutline(boxes[top], layout.boxes[top], laid[1], laid[0]),
      ...laid.slice(1, -1),
      onOutline(boxes[bottom], layout.boxes[bottom], laid[laid.length - 2], laid[laid.length - 1]),
    ];
    const [from, to] = arrow.leadsUp ? [bottom, top] : [top, bottom];
    const points = arrow.leadsUp ? down.toReversed() : down;
    return drawArrow(arrow, { points, label }, `${boxes[from].title} → ${boxes[to].title}`, marks);
  });
}

/** The one renderer, for panel and export. A `standalone` drawing carries its heading, style and colours. */
export function drawSvg(picture: Planned, layout: Layout, standalone: boolean): string {
  const marks = new MarkPlacer(layout);
  // The boxes go first, as their marks have fewer spots to choose from.
  const boxes = picture.boxes.map((box, i) => drawBox(box, layout.boxes[i], marks));
  const content = [
    ...picture.loops.map((loop, i) => drawRegion(loop, layout.loops[i].area, layout.loops[i].caption)),
    ...drawArrows(picture, layout, marks),
    ...boxes,
  ];

  const title = wrapped(picture.title).join('');
  const headingWidth = Math.max(textSize([title], TITLE).width, textSize([picture.summary], SMALL).width) + 2 * PADDING;
  const width = Math.ceil(Math.max(layout.width, standalone ? headingWidth : 0));
  const height = Math.ceil(layout.height + (standalone ? HEADING_HEIGHT : 0));
  const children = standalone
    ? [
        tag('style', {}, EXPORT_COLOURS + PICTURE_STYLE),
        tag('rect', { class: 'paper', width, height }),
        tag(
          'g',
          { class: 'heading' },
          lines([title], PADDING, 10, TITLE, 'title'),
          lines([picture.summary], PADDING, 28, SMALL, 'detail'),
        ),
        tag(
          'g',
          { transform: `translate(${at({ x: (width - layout.width) / 2, y: HEADING_HEIGHT })})` },
          '\n',
          ...content,
        ),
      ]
    : content;
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'pattern',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'aria-label': `${picture.title}: ${picture.summary}`,
  };
  return `${tag('svg', attributes, ...children)}\n`;
}
