// What runs leave on a picture: the graph that they walked, and how often they took each arrow.
import { t } from '@vscode/l10n';
import type { Arrow, Box, Picture } from '../output/picture/picture';
import type { Cycle } from './cycles';
import { Counter } from './many/counter';
import { nodesIn, type Recording, type Step } from './recording';

export class ArrowCounts {
  private readonly counts = new Counter<string>();

  add(arrow: string | undefined): void {
    if (arrow) this.counts.add(arrow);
  }

  drawnOn(picture: Picture): Picture {
    const arrows = picture.arrows.map((arrow) => {
      const count = this.counts.of(arrow.key);
      return count ? { ...arrow, labels: [...arrow.labels, `×${count}`] } : arrow;
    });
    return { ...picture, arrows };
  }
}

const identityOf = (step: Step): string => JSON.stringify([step.walk.subgraph, nodesIn(step)]);

/** Parallel nodes share a box, as a recording does not tell which one led on. */
export class WalkedGraph {
  private readonly boxes = new Map<string, Box>();
  private readonly arrows = new Map<string, Arrow>();
  private readonly loopOf: ReadonlyMap<string, string>;

  constructor(private readonly cycles: readonly Cycle[] = []) {
    this.loopOf = new Map(cycles.flatMap(({ steps }, i) => steps.map((step) => [identityOf(step), `loop${i}`])));
  }

  /** Returns the box of each step, and the arrow by which the run left it. */
  add({ steps }: Recording): { box: string; arrow?: string }[] {
    // By depth, the step that began last: a subgraph's first step comes from the one that it is inside.
    const latest: Step[] = [];
    return steps.map((step) => {
      const { walk, index } = step;
      if (index === 0) this.connect(latest[walk.subgraph.length - 1], step);
      latest[walk.subgraph.length] = step;
      const next: Step | undefined = walk.steps[index + 1];
      return { box: this.boxOf(step).key, arrow: next && this.connect(step, next) };
    });
  }

  picture(title: string, summary: string): Picture {
    const used = new Set(Array.from(this.boxes.values(), ({ loop }) => loop));
    const loops = this.cycles.map(({ rounds }, i) => ({
      key: `loop${i}`,
      bounded: true,
      caption: t('{count} rounds', { count: rounds.length }),
    }));
    return {
      title,
      summary,
      boxes: [{ key: 'start', kind: 'start', title: t('start'), details: [] }, ...this.boxes.values()],
      arrows: [...this.arrows.values()],
      loops: loops.filter(({ key }) => used.has(key)),
    };
  }

  private boxOf(step: Step): Box {
    const identity = identityOf(step);
    const known = this.boxes.get(identity);
    if (known) return known;
    const [key, loop, { subgraph }] = [`n${this.boxes.size}`, this.loopOf.get(identity), step.walk];
    const details = subgraph.length > 0 ? [t('inside {subgraph}', { subgraph: subgraph.join(' / ') })] : [];
    const branches = nodesIn(step).map((title, i): Box => ({ key: `${key}-${i}`, kind: 'llm', title, details }));
    const box: Box =
      branches.length === 1
        ? { ...branches[0], key, loop }
        : { key, kind: 'group', title: t('in parallel'), details: [], branches, loop };
    this.boxes.set(identity, box);
    return box;
  }

  private connect(from: Step | undefined, to: Step): string {
    const [source, target] = [from && this.boxOf(from), this.boxOf(to)];
    const ends = { from: source?.key ?? 'start', to: target.key };
    const key = `${ends.from}-${ends.to}`;
    const kind = target.loop && target.loop === source?.loop ? 'loop' : 'plain';
    this.arrows.set(key, { key, ...ends, kind, labels: [] });
    return key;
  }
}
