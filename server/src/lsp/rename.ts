import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { prepareRename, rename } from '../ide/rename';
import type { Refusal } from '../wording/refusal';
import { forPatterns } from './request-handler';
import type { Workspace } from './workspace';

function unlessRefused<T extends object>(result: T | Refusal): T {
  if ('refusal' in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
  return result;
}

export function serveRename(workspace: Workspace): void {
  const { session } = workspace;
  session.connection.onPrepareRename(
    forPatterns(workspace, (pattern, { position }) => {
      const { span, name } = unlessRefused(prepareRename(pattern.analysis, pattern.offset(position)));
      return { range: pattern.range(span), placeholder: name };
    }),
  );
  session.connection.onRenameRequest(
    forPatterns(workspace, (pattern, { position, newName }) =>
      session.client.workspaceEdit(pattern, unlessRefused(rename(pattern.analysis, pattern.offset(position), newName))),
    ),
  );
}
