// Many runs for the graph panel: their summary, with its figures on the picture.
import { t } from '@vscode/l10n';
import type { NodeSummary, TraceSummary } from '../api/results';
import type { WorstCase } from '../graph/worst-case/worst-case';
import type { Box, Picture } from '../output/picture/picture';
import { visible } from '../wording/names';
import * as quantity from '../wording/quantity';
import type { Diagnosis } from './diagnosis';
import { summarySections } from './many/report';
import { Summary } from './many/summary';
import { legible, type Shown, viewSteps } from './view';
import { ArrowCounts, WalkedGraph } from './view-graph';

function figuresOf({ tokens, seconds }: NodeSummary): string[] {
  return [
    ...(tokens ? [t('{tokens} tokens', { tokens: quantity.figure(tokens) })] : []),
    ...(seconds === null ? [] : [t('{seconds} s', { seconds: quantity.duration(seconds) })]),
  ];
}

function withFigures(box: Box, nodes: ReadonlyMap<string, NodeSummary>): Box {
  if (box.branches) return { ...box, branches: box.branches.map((branch) => withFigures(branch, nodes)) };
  const node = box.kind === 'start' ? undefined : nodes.get(visible(box.title));
  return node ? { ...box, details: [...box.details, ...figuresOf(node)] } : box;
}

export class ManyRuns {
  readonly summary: Summary;
  private readonly taken = new ArrowCounts();
  private readonly walked = new WalkedGraph();

  constructor(worstCase: WorstCase | undefined) {
    this.summary = new Summary(worstCase, (diagnosis) => this.count(diagnosis));
  }

  private count({ recording, onPattern }: Diagnosis): void {
    // The summary has the nodes of the outer graph only.
    const steps = onPattern ? viewSteps(onPattern) : this.walked.add({ ...recording, steps: recording.walks[0].steps });
    for (const { arrow } of steps) this.taken.add(arrow);
  }

  showOnPattern(now: WorstCase, picture: Picture): Shown {
    const data = this.summary.data(now);
    const summary = t('{runs} of {id}', { runs: quantity.runs(data.runs), id: picture.title });
    return this.shown({ ...picture, summary }, data);
  }

  showAsWalked(title: string): Shown {
    const data = this.summary.data();
    const summary = t('{runs}, on the graph that they walked', { runs: quantity.runs(data.runs) });
    return this.shown(this.walked.picture(title, summary), data);
  }

  private shown(picture: Picture, data: TraceSummary): Shown {
    const nodes = new Map(data.nodes.map((node) => [visible(node.node), node]));
    const boxes = picture.boxes.map((box) => withFigures(box, nodes));
    return { picture: this.taken.drawnOn({ ...picture, boxes }), sections: summarySections(data).map(legible) };
  }
}
