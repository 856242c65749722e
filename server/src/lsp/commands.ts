// The requests behind the extension's commands and its graph panel.

import { t } from '@vscode/l10n';
import type { Connection } from 'vscode-languageserver';
import type { WorstCase } from '../graph/worst-case/worst-case';
import { causeOf } from '../host/errors';
import { EXPLANATIONS, TARGETS } from '../output/formats';
import { editsOf } from '../rules/fixing';
import * as quantity from '../wording/quantity';
import type { OpenPattern } from './open-file';
import type { GraphView, Refused, Rendered, Requests } from './requests';
import type { Workspace } from './workspace';

function whenSound<R>(pattern: OpenPattern, answer: (worstCase: WorstCase) => R): R | Refused {
  const { worstCase, errors, failures } = pattern.analysis;
  if (worstCase) return answer(worstCase);
  if (errors.length === 0)
    return {
      refusal: t('The check {code} failed, so this pattern cannot be vouched for. See the Pattern YAML output.', {
        code: failures[0].code,
      }),
    };
  const [{ code, message, span }] = errors;
  return {
    refusal: t('This pattern has {errors}. {code}: {message}', {
      errors: quantity.errors(errors.length),
      code,
      message,
    }),
    range: pattern.range(span),
  };
}

function boundingFix(pattern: OpenPattern): GraphView['fix'] {
  const { errors, document } = pattern.analysis;
  const [fix] = errors.find((error) => error.code === 'UNBOUNDED_CYCLE' && error.fixes().length > 0)?.fixes() ?? [];
  const edits = fix && editsOf(document, fix);
  return edits && { title: fix.title, edits: pattern.edits(edits) };
}

type AboutAPattern = Exclude<
  keyof Requests,
  'patternYaml/templates' | 'patternYaml/targets' | 'patternYaml/checkWorkspace'
>;

async function checkWorkspace(connection: Connection, { closedFiles, settings }: Workspace): Promise<Rendered> {
  if (settings.folderPaths.length === 0) return { text: t('Open a folder first.') };
  const progress = await connection.window.createWorkDoneProgress();
  progress.begin(t('Checking patterns'), 0, undefined, true);
  const { patterns, errors, warnings } = await closedFiles.checkAll(progress).finally(() => progress.done());
  const facts = {
    patterns: quantity.patterns(patterns),
    errors: quantity.errors(errors),
    warnings: quantity.warnings(warnings),
  };
  return {
    text: progress.token.isCancellationRequested
      ? t('Cancelled after {patterns}: {errors} and {warnings}.', facts)
      : t('Checked {patterns}: {errors} and {warnings}. Problems now follows the files that are not open too.', facts),
  };
}

export function serveCommands(connection: Connection, workspace: Workspace): void {
  const serve = <M extends AboutAPattern>(
    method: M,
    answer: (pattern: OpenPattern, params: Requests[M]['params']) => Promise<Requests[M]['result']>,
  ): void => {
    connection.onRequest(method, async (params: Requests[M]['params']): Promise<object> => {
      try {
        const pattern = workspace.pattern(params.uri);
        return pattern
          ? await answer(pattern, params)
          : { refusal: t('This file is not a pattern. To have it taken for one, name it *.pattern.yaml.') };
      } catch (error) {
        workspace.logFailure(method, error);
        return { refusal: t('Pattern YAML could not answer: {cause}', { cause: causeOf(error) }) };
      }
    });
  };

  serve('patternYaml/compile', async (pattern, { target }) =>
    whenSound(pattern, async (worstCase) => ({ text: await TARGETS[target].write(worstCase) })),
  );
  serve('patternYaml/explain', async (pattern, { format }) =>
    whenSound(pattern, async (worstCase) => ({ text: await EXPLANATIONS[format](worstCase) })),
  );
  serve('patternYaml/run', async (pattern, { answers }) =>
    whenSound(pattern, async (worstCase) => (await import('../ide/stepping')).viewRun(worstCase, answers)),
  );
  serve('patternYaml/exportGraph', async ({ analysis, findings }, { format }) =>
    (await import('../ide/drawing')).exportPicture(analysis, findings, format),
  );
  serve('patternYaml/graph', async (asked) => {
    const { draw, tooLargeToDraw } = await import('../ide/drawing');
    // The text may have changed while that was loading.
    const pattern = workspace.pattern(asked.text.uri) ?? asked;
    const tooLarge = tooLargeToDraw(pattern.analysis);
    if (tooLarge) return { refusal: tooLarge, tooLarge: true };
    const drawn = draw(pattern.analysis, pattern.findings);
    if ('refusal' in drawn) return drawn;
    const sources = Object.fromEntries(
      Array.from(drawn.sources, ([key, spans]) => [key, spans.map((span) => pattern.range(span))]),
    );
    return {
      picture: drawn.picture,
      sources,
      fix: boundingFix(pattern),
      version: pattern.text.version,
      canRun: pattern.analysis.worstCase !== undefined,
    };
  });
  connection.onRequest('patternYaml/targets', ({ stem }: Requests['patternYaml/targets']['params']) =>
    Object.entries(TARGETS).map(([target, { describe, fileName }]) => ({
      target,
      ...describe(),
      fileName: fileName(stem),
    })),
  );
  connection.onRequest('patternYaml/checkWorkspace', () => checkWorkspace(connection, workspace));
  connection.onRequest('patternYaml/templates', async () => (await import('../ide/templates')).templates());
}
