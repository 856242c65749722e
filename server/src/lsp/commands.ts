// The requests behind the extension's commands and its graph panel.

import { t } from '@vscode/l10n';
import { URI } from 'vscode-uri';
import { messageOf } from '../host/errors';
import { coverWithScenarios, saveScenario } from '../ide/scenarios';
import type { PatternFile } from '../library/pattern-file';
import { TARGETS } from '../output/formats';
import type { Layouter } from '../output/picture/layout';
import * as quantity from '../wording/quantity';
import { menuAt, outdatedText, reshape } from './refactorings';
import type { Rendered, Requests } from './requests';
import type { Session } from './session';
import { whenSound } from './when-sound';
import type { Workspace } from './workspace';

type AboutAPattern = Exclude<
  keyof Requests,
  | 'patternYaml/templates'
  | 'patternYaml/targets'
  | 'patternYaml/checkWorkspace'
  | 'patternYaml/stampRuns'
  | 'patternYaml/showRuns'
  | 'patternYaml/closeRuns'
  | 'patternYaml/exportName'
  | 'patternYaml/holdsPattern'
>;

async function checkWorkspace({ closedFiles, session: { connection, settings } }: Workspace): Promise<Rendered> {
  if (settings.folders.length === 0) return { text: t('Open a folder first.') };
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

function inWorker({ host, client, files }: Session): Layouter {
  return async (plan) => {
    const { layOutIn } = await import('./layout');
    return layOutIn(await host.startLayoutWorker(URI.parse(`${client.home}dist/panel/layout-worker.js`), files), plan);
  };
}

export function serveCommands(workspace: Workspace): void {
  const { session } = workspace;
  const { connection } = session;
  const serve = <M extends AboutAPattern>(
    method: M,
    answer: (pattern: PatternFile, params: Requests[M]['params']) => Promise<Requests[M]['result']>,
  ): void => {
    connection.onRequest(method, async (params: Requests[M]['params']): Promise<object> => {
      try {
        const pattern = (await workspace.file(params.uri))?.pattern;
        return pattern
          ? await answer(pattern, params)
          : { refusal: t('This file is not a pattern. To have it taken for one, name it *.pattern.yaml.') };
      } catch (error) {
        session.logFailure(method, error);
        return { refusal: t('Pattern YAML could not answer: {cause}', { cause: messageOf(error) }) };
      }
    });
  };

  serve('patternYaml/compile', async (pattern, { target }) =>
    whenSound(pattern, async (sound) => ({ text: await sound.compile(target) })),
  );
  serve('patternYaml/explain', async (pattern, { format }) =>
    whenSound(pattern, async (sound) => ({ text: await sound.explain(format) })),
  );
  serve('patternYaml/run', async (pattern, { answers }) =>
    whenSound(pattern, async ({ worstCase }) => (await import('../ide/stepping')).viewRun(worstCase, answers)),
  );
  serve('patternYaml/exportGraph', (pattern, { format }) => pattern.graph(format, inWorker(session)));
  serve('patternYaml/graph', async (asked, { uri }) => {
    const { graphView } = await import('./graph-view');
    // The text may have changed while that was loading.
    return graphView((await workspace.file(uri))?.pattern ?? asked);
  });
  serve('patternYaml/refactorings', async (pattern, { version, starts }) =>
    whenSound(pattern, () =>
      version === pattern.text.version ? { items: menuAt(pattern, starts) } : { refusal: outdatedText() },
    ),
  );
  serve('patternYaml/refactor', async (pattern, id) => reshape(pattern, id));
  serve('patternYaml/addScenarios', async (pattern, { scenario }) =>
    whenSound(pattern, ({ worstCase }) => {
      const { document } = pattern.analysis;
      const addition = scenario ? saveScenario(document, worstCase, scenario) : coverWithScenarios(document, worstCase);
      return 'refusal' in addition
        ? addition
        : { ...addition, edits: pattern.edits(addition.edits), version: pattern.text.version };
    }),
  );
  connection.onRequest('patternYaml/targets', ({ stem }: Requests['patternYaml/targets']['params']) =>
    Object.entries(TARGETS).map(([target, { describe, fileName }]) => ({
      target,
      ...describe(),
      fileName: fileName(stem),
    })),
  );
  connection.onRequest('patternYaml/exportName', async (params: Requests['patternYaml/exportName']['params']) =>
    (await import('./export-files')).exportName(workspace, params),
  );
  connection.onRequest(
    'patternYaml/holdsPattern',
    async ({ uri }: Requests['patternYaml/holdsPattern']['params']): Promise<unknown> =>
      (await (await import('./export-files')).patternIn(workspace, URI.parse(uri))) !== undefined,
  );
  connection.onRequest('patternYaml/checkWorkspace', () => checkWorkspace(workspace));
  connection.onRequest('patternYaml/templates', async () => (await import('../ide/templates')).templates());
}
