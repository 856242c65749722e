// The requests about the recorded runs that the graph panel shows.
import { OpenRuns } from './open-runs';
import type { Requests } from './requests';
import type { Workspace } from './workspace';

export function serveRuns(workspace: Workspace): void {
  const { session } = workspace;
  const { connection } = session;
  const close = (): void => {
    workspace.runs?.close();
    workspace.runs = undefined;
  };
  connection.onRequest(
    'patternYaml/stampRuns',
    async ({ uris }: Requests['patternYaml/stampRuns']['params']): Promise<unknown> =>
      (await import('./run-files')).stampOf(session, uris),
  );
  connection.onRequest(
    'patternYaml/showRuns',
    async ({ at, placement, candidates }: Requests['patternYaml/showRuns']['params']): Promise<object> => {
      if (!workspace.runs?.isAt(at)) close();
      workspace.runs ??= new OpenRuns(at);
      const { runs } = workspace;
      return (await import('./runs-view')).runsView(workspace, runs, placement, candidates);
    },
  );
  connection.onRequest('patternYaml/closeRuns', close);
}
