import { nearest } from '../../model/nearest';
import { listedNames, quoted } from '../../model/wording';
import { changeTo } from '../hints';
import { value } from '../place';
import type { Rule } from '../rule';

export const finalArtifactNotProduced: Rule = {
  code: 'FINAL_ARTIFACT_NOT_PRODUCED',
  severity: 'warning',
  manual: {
    what: 'Some nodes declare artifacts, and none declares `finalize.artifact`.',
    why: 'The run would end without its result.',
    fix: 'Name an artifact that a node produces.',
    example: `
 nodes:
   - {id: write, kind: llm, artifacts: {primary: report.md}}
-finalize: {artifact: reprot.md}
+finalize: {artifact: report.md}`,
  },
  *check({ pattern: { finalArtifact: wanted, nodes, isInDamagedText } }) {
    if (
      wanted === undefined ||
      isInDamagedText(wanted) ||
      nodes.some((node) => node.artifacts.some(({ name }) => name === wanted))
    )
      return;
    const producers = nodes.filter((node) => node.artifacts.length > 0);
    const declared = [...new Set(producers.flatMap((node) => node.artifacts).map(({ name }) => name))];
    if (declared.length === 0) return;
    const path = ['finalize', 'artifact'];
    const meant = nearest(wanted, declared) ?? declared.at(-1);
    yield {
      at: value(path),
      message: `No node produces ${quoted(wanted)}, so the run would end without its result. The nodes produce ${listedNames(declared)}.`,
      fixes: () => [changeTo(path, meant)],
    };
  },
};
