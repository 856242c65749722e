import { t } from '@vscode/l10n';
import { nearest } from '../../model/nearest';
import { listedNames, quoted } from '../../wording/names';
import { changeTo } from '../fix-builders';
import { value } from '../place';
import type { Rule } from '../rule';

export const finalArtifactNotProduced: Rule = {
  code: 'FINAL_ARTIFACT_NOT_PRODUCED',
  severity: 'warning',
  manual: () => ({
    what: t('Some nodes declare artifacts, and none declares `finalize.artifact`.'),
    why: t('The run would end without its result.'),
    fix: t('Name an artifact that a node produces.'),
    example: `
 nodes:
   - {id: write, kind: llm, artifacts: {primary: report.md}}
-finalize: {artifact: reprot.md}
+finalize: {artifact: report.md}`,
  }),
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
      message: t(
        'No node produces {artifact}, so the run would end without its result. The nodes produce {declared}.',
        { artifact: quoted(wanted), declared: listedNames(declared) },
      ),
      fixes: () => [changeTo(path, meant)],
    };
  },
};
