import { ambiguousEdges } from './checks/ambiguous-edges';
import { ambiguousScalar } from './checks/ambiguous-scalar';
import { budgetInconsistent } from './checks/budget-inconsistent';
import { checkpointerMissing } from './checks/checkpointer-missing';
import { duplicateNodeId } from './checks/duplicate-node-id';
import { edgeNeverTaken } from './checks/edge-never-taken';
import { entryNotFirst } from './checks/entry-not-first';
import { finalArtifactNotProduced } from './checks/final-artifact-not-produced';
import { finalizeUnreachable } from './checks/finalize-unreachable';
import { forceToolNoBudget } from './checks/force-tool-no-budget';
import { hitlGatingViolation } from './checks/hitl-gating-violation';
import { identicalRetry } from './checks/identical-retry';
import { inputTooLarge } from './checks/input-too-large';
import { invalidCondition } from './checks/invalid-condition';
import { invalidNodeId } from './checks/invalid-node-id';
import { invalidParallelGroup } from './checks/invalid-parallel-group';
import { invalidStateKey } from './checks/invalid-state-key';
import { judgeRouteCoverageError } from './checks/judge-route-coverage-error';
import { maxIterationsTooSmall } from './checks/max-iterations-too-small';
import { maxIterationsUnused } from './checks/max-iterations-unused';
import { misplacedSetting } from './checks/misplaced-setting';
import { multipleEntryNodes } from './checks/multiple-entry-nodes';
import { noEntryNode } from './checks/no-entry-node';
import { parallelFinalizeBeforeJoin } from './checks/parallel-finalize-before-join';
import { parallelMetadataDropped } from './checks/parallel-metadata-dropped';
import { parallelNondeterministicMerge } from './checks/parallel-nondeterministic-merge';
import { parallelStateSchemaMissing } from './checks/parallel-state-schema-missing';
import { parallelWriteConflict } from './checks/parallel-write-conflict';
import { recursionLimitExceeded } from './checks/recursion-limit-exceeded';
import { schemaViolation } from './checks/schema-violation';
import { sideEffectInLoop } from './checks/side-effect-in-loop';
import { staleLoopState } from './checks/stale-loop-state';
import { stateSchemaMergeTypeMismatch } from './checks/state-schema-merge-type-mismatch';
import { unboundedCycle } from './checks/unbounded-cycle';
import { unknownKey } from './checks/unknown-key';
import { unknownNode } from './checks/unknown-node';
import { unknownRoute } from './checks/unknown-route';
import { unknownStateKey } from './checks/unknown-state-key';
import { unportableYaml } from './checks/unportable-yaml';
import { unreachableNode } from './checks/unreachable-node';
import { yamlSyntax } from './checks/yaml-syntax';
import type { Rule } from './rule';

/** In the order of the manual. */
export const RULES: readonly Rule[] = [
  unboundedCycle,
  maxIterationsUnused,
  maxIterationsTooSmall,
  misplacedSetting,
  yamlSyntax,
  schemaViolation,
  unknownKey,
  ambiguousScalar,
  unportableYaml,
  inputTooLarge,
  duplicateNodeId,
  invalidNodeId,
  unknownNode,
  invalidCondition,
  unknownRoute,
  judgeRouteCoverageError,
  ambiguousEdges,
  finalizeUnreachable,
  multipleEntryNodes,
  noEntryNode,
  entryNotFirst,
  unreachableNode,
  edgeNeverTaken,
  identicalRetry,
  staleLoopState,
  sideEffectInLoop,
  recursionLimitExceeded,
  finalArtifactNotProduced,
  hitlGatingViolation,
  forceToolNoBudget,
  budgetInconsistent,
  checkpointerMissing,
  stateSchemaMergeTypeMismatch,
  invalidStateKey,
  unknownStateKey,
  parallelStateSchemaMissing,
  parallelMetadataDropped,
  parallelFinalizeBeforeJoin,
  invalidParallelGroup,
  parallelNondeterministicMerge,
  parallelWriteConflict,
];
