// All that the layout depends on: sizes and connections, ordered so that reordering the file changes nothing.
import type { Size } from './geometry';
import { boxSize, captionSize, labelSize } from './measure';
import type { Arrow, Box, Picture } from './picture';

/** Boxes, arrows and loops refer to each other by their positions in these lists. */
export interface Plan {
  readonly boxes: readonly (Size & { readonly loop?: number })[];
  /** An arrow that leads back up has its ends swapped, so that the rows follow the run. */
  readonly arrows: readonly { readonly top: number; readonly bottom: number; readonly label?: Size }[];
  readonly captions: readonly Size[];
}

/** A picture in the order of its plan. */
export interface Planned extends Picture {
  readonly arrows: readonly (Arrow & { readonly leadsUp: boolean })[];
  readonly plan: Plan;
}

const MOST_FORCED_LINES = 3;
/** The width that a box needs for each arrow that meets it. */
const ARROW_PITCH = 16;

/** Many dashed lines down to the end would hide the graph, so each then ends at a small finalize of its own. */
function withShortForcedExits(picture: Picture): Picture {
  const isForcedExit = ({ kind, to }: Arrow): boolean => kind === 'forced' && to === 'finalize';
  const forced = picture.arrows.filter(isForcedExit);
  if (forced.length <= MOST_FORCED_LINES) return picture;
  const stubs = forced.map(
    ({ key }): Box => ({ key: `${key}-end`, kind: 'finalize', title: 'finalize', details: [], stub: true }),
  );
  const arrows = picture.arrows.map((arrow) => (isForcedExit(arrow) ? { ...arrow, to: `${arrow.key}-end` } : arrow));
  return { ...picture, boxes: [...picture.boxes, ...stubs], arrows };
}

function sortedBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  return items.toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
}

/** Orders boxes and arrows depth first from the entry, taking targets by name. */
function inRunOrder(picture: Picture): Omit<Planned, 'plan'> {
  const boxAt = new Map(picture.boxes.map((box) => [box.key, box]));
  const byTarget = sortedBy(picture.arrows, ({ kind, to }) => `${Number(kind === 'forced')}${boxAt.get(to)?.title}`);
  const boxes = new Set<Box>();
  const arrows: Planned['arrows'][number][] = [];
  const open = new Set<string>();
  const visit = (box: Box | undefined): void => {
    if (!box || boxes.has(box)) return;
    boxes.add(box);
    open.add(box.key);
    for (const arrow of byTarget.filter(({ from }) => from === box.key)) {
      arrows.push({ ...arrow, leadsUp: arrow.to !== box.key && open.has(arrow.to) });
      visit(boxAt.get(arrow.to));
    }
    open.delete(box.key);
  };
  for (const box of [boxAt.get('start'), ...sortedBy(picture.boxes, ({ title }) => title)]) visit(box);
  const loops = [...new Set([...boxes].map(({ loop }) => loop))].flatMap((loop) =>
    picture.loops.filter(({ key }) => key === loop),
  );
  return { ...picture, boxes: [...boxes], arrows, loops };
}

export function planned(whole: Picture): Planned {
  const picture = inRunOrder(withShortForcedExits(whole));
  const position = new Map(
    [picture.boxes, picture.loops].flatMap((list) => list.map(({ key }, i): [string, number] => [key, i])),
  );
  const arrows = picture.arrows.map((arrow) => {
    const [from, to] = [position.get(arrow.from) ?? 0, position.get(arrow.to) ?? 0];
    return { top: arrow.leadsUp ? to : from, bottom: arrow.leadsUp ? from : to, label: labelSize(arrow) };
  });
  const boxes = picture.boxes.map((box, i) => {
    const { width, height } = boxSize(box);
    const ends = Math.max(
      arrows.filter(({ top }) => top === i).length,
      arrows.filter(({ bottom }) => bottom === i).length,
    );
    return { width: Math.max(width, (ends + 1) * ARROW_PITCH), height, loop: position.get(box.loop ?? '') };
  });
  return { ...picture, plan: { boxes, arrows, captions: picture.loops.map(captionSize) } };
}
