import { t } from '@vscode/l10n';
import { allNearest } from '../../model/nearest';
import { atSource, set } from '../../syntax/patch/change';
import { listedNames, quoted } from '../../wording/names';
import { changeTo, choice, fix, likely } from '../fixes/builders';
import { misspeltSide } from '../fixes/misspelt-name';
import { value } from '../place';
import type { Fix, Rule, RuleContext } from '../rule';

const RESULT = ['finalize', 'artifact'];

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
  *check(context) {
    const { finalArtifact: wanted, nodes, isInDamagedText } = context.pattern;
    if (
      wanted === undefined ||
      isInDamagedText(wanted) ||
      nodes.some((node) => node.artifacts.some(({ name }) => name === wanted))
    )
      return;
    const producers = nodes.filter((node) => node.artifacts.length > 0);
    const declared = [...new Set(producers.flatMap((node) => node.artifacts).map(({ name }) => name))];
    if (declared.length === 0) return;
    yield {
      at: value(RESULT),
      message: t(
        'No node produces {artifact}, so the run would end without its result. The nodes produce {declared}.',
        { artifact: quoted(wanted), declared: listedNames(declared) },
      ),
      fixes: () => artifactFixes(context, wanted, declared),
    };
  },
};

/** Either the result or the artifact that a node produces has the wrong name. */
function artifactFixes({ document, pattern }: RuleContext, wanted: string, declared: readonly string[]): Fix[] {
  const near = allNearest(wanted, declared);
  return (near.length > 0 ? near : declared.toReversed()).slice(0, 3).flatMap((name) => {
    const side = near.length > 0 ? misspeltSide(document, name, wanted) : undefined;
    const places = pattern.nodes.flatMap(({ artifacts }, node) =>
      artifacts.filter((artifact) => artifact.name === name).map(({ path }) => ['nodes', node, ...path]),
    );
    const renaming = fix(
      'rename-artifact',
      t('Rename the artifact {name} to {wanted}', { name: quoted(name), wanted: quoted(wanted) }),
      ...places.map((place) => atSource(set(place, wanted))),
    );
    return [
      (side === 'use' ? likely : choice)(changeTo(RESULT, name)),
      (side === 'definition' ? likely : choice)(renaming),
    ];
  });
}
