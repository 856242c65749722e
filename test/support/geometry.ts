// Reads a drawing back from its SVG, and finds what would make it hard to read. It shares no code with the renderer.
const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);
const attribute = (tag, name) => Number(new RegExp(` ${name}="([^"]*)"`).exec(tag)[1]);

function rectOf(tag) {
  const [left, top] = [attribute(tag, 'x'), attribute(tag, 'y')];
  return { left, top, right: left + attribute(tag, 'width'), bottom: top + attribute(tag, 'height') };
}

function boundsOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

const around = (x, y, reach) => ({ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach });

const pairs = (list) => list.slice(1).map((item, i) => [list[i], item]);

function distanceToLine([x, y], [[ax, ay], [bx, by]]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

/** A rounded rectangle or a hexagon, with the distance of a point from its outline. */
function shapeOf(tag) {
  if (tag.startsWith('<rect')) {
    const [rect, radius] = [rectOf(tag), attribute(tag, 'rx')];
    const distance = ([x, y]) => {
      const dx = Math.max(rect.left + radius - x, x - rect.right + radius);
      const dy = Math.max(rect.top + radius - y, y - rect.bottom + radius);
      return Math.abs(Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0) - radius);
    };
    return { ...rect, distance };
  }
  const [x, y, point, up, side] = numbers(/ d="([^"]*)"/.exec(tag)[1]);
  const corners = [
    [x, y],
    [x + point, y + up],
    [x + point + side, y + up],
    [x + 2 * point + side, y],
    [x + point + side, y - up],
    [x + point, y - up],
    [x, y],
  ];
  return {
    ...boundsOf(corners),
    distance: (at) => Math.min(...pairs(corners).map((line) => distanceToLine(at, line))),
  };
}

export function readDrawing(svg) {
  const [, , width, height] = numbers(/viewBox="([^"]*)"/.exec(svg)[1]);
  const [dx, dy] = numbers(/translate\(([^)]*)\)/.exec(svg)[1]);
  const marks = [];
  const elements = svg
    .split(/(?=<g class="[^"]*" data-key=)/)
    .slice(1)
    .map((markup) => {
      const [, kind, key] = /^<g class="(\w+)[^"]*" data-key="([^"]*)"/.exec(markup);
      const part = (name) => new RegExp(`<\\w+ [^>]*class="${name}"[^>]*>`).exec(markup)?.[0];
      const path = (name) => / d="([^"]*)"/.exec(part(name))[1];
      const label = part('label') && rectOf(part('label'));
      const mark = /class="mark"><path [^>]*>(<text [^>]*>)/.exec(markup)?.[1];
      if (mark) marks.push({ key, ...around(attribute(mark, 'x'), attribute(mark, 'y'), 8) });
      if (kind === 'region') return { kind, key, label, area: rectOf(part('area')) };
      if (kind === 'box') return { kind, key, shape: shapeOf(part('shape')) };
      const head = path('head').split('L').map(numbers);
      // The control point of each curve is the corner that it rounds.
      const corners = [...path('line').matchAll(/[MQ]([-\d.]+ [-\d.]+)/g)].map(([, at]) => numbers(at));
      const points = [...corners, head[0]];
      return { kind, key, label, head, points, lines: pairs(points).map(boundsOf) };
    });
  const all = (kind) => elements.filter((element) => element.kind === kind);
  const frame = { left: -dx, top: -dy, right: width - dx, bottom: height - dy };
  return { frame, marks, boxes: all('box'), arrows: all('arrow'), loops: all('region') };
}

const overlap = (a, b, gap = 0) =>
  a.left < b.right + gap && b.left < a.right + gap && a.top < b.bottom + gap && b.top < a.bottom + gap;
const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

/** Lines that run side by side for a stretch, so near that they read as one. */
function merge(a, b) {
  const shared = (from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const [across, down] = [shared('left', 'right'), shared('top', 'bottom')];
  return (across > 4 && down > -6) || (down > 4 && across > -6);
}

export function faultsIn(svg, picture) {
  const { frame, marks, arrows, loops, ...drawn } = readDrawing(svg);
  const branches = picture.boxes.flatMap(({ branches = [] }) => branches.map(({ key }) => key));
  const boxes = drawn.boxes.filter(({ key }) => !branches.includes(key));
  const shapeAt = (key) => boxes.find((box) => box.key === key)?.shape;
  const labelled = [...arrows, ...loops].filter(({ label }) => label);
  const faults = [];
  const forbid = (isFault, text) => isFault && faults.push(text);

  for (const { key, from, to, labels } of picture.arrows) {
    const { points, lines, head, label } = arrows.find((arrow) => arrow.key === key);
    const target = shapeAt(`${key}-end`) ?? shapeAt(to);
    const [headBounds, last] = [boundsOf(head), lines.at(-1)];
    forbid(shapeAt(from).distance(points[0]) > 1, `${key} does not start on its source`);
    forbid(target.distance(head[0]) > 1, `${key} does not end on its target`);
    forbid(
      Math.min(headBounds.right - headBounds.left, headBounds.bottom - headBounds.top) < 7 ||
        last.right - last.left + last.bottom - last.top < 10,
      `${key} has no clear head`,
    );
    forbid(labels.length > 0 && !lines.some((line) => overlap(line, label, 4)), `${key} is apart from its label`);
    lines.forEach((line, i) => {
      forbid(Math.min(line.right - line.left, line.bottom - line.top) > 1, `${key} is slanted`);
      forbid(!inside(line, frame), `${key} leaves the picture`);
      for (const { shape, key: box } of boxes) {
        const isEnd = (i === 0 && box === from) || (line === last && shape === target);
        forbid(!isEnd && overlap(line, shape, 2), `${key} goes through ${box}`);
      }
      for (const other of labelled)
        forbid(other.key !== key && overlap(line, other.label), `${key} goes through the label of ${other.key}`);
      for (const other of arrows)
        forbid(other.key < key && other.lines.some((its) => merge(line, its)), `${key} merges with ${other.key}`);
    });
  }
  const solids = [
    ...labelled.map(({ key, label }) => [`the label of ${key}`, label]),
    ...boxes.map(({ key, shape }) => [key, shape]),
  ];
  solids.forEach(([name, rect], i) => {
    forbid(!inside(rect, frame), `${name} leaves the picture`);
    for (const [other, its] of solids.slice(0, i)) forbid(overlap(rect, its), `${name} is on ${other}`);
  });
  marks.forEach((mark, i) => {
    forbid(!inside(mark, frame), `the mark of ${mark.key} leaves the picture`);
    for (const { key, label } of labelled)
      forbid(overlap(mark, label), `the mark of ${mark.key} is on the label of ${key}`);
    for (const other of marks.slice(0, i))
      forbid(overlap(mark, other), `the mark of ${mark.key} is on that of ${other.key}`);
  });
  for (const { key, area } of loops) {
    forbid(!inside(area, frame), `${key} leaves the picture`);
    for (const box of picture.boxes) {
      const isPlaced = box.loop === key ? inside(shapeAt(box.key), area) : !overlap(shapeAt(box.key), area);
      forbid(!isPlaced, `${box.key} is on the wrong side of ${key}`);
    }
  }
  return faults;
}
