import { t } from '@vscode/l10n';
import { LSPErrorCodes, ResponseError, type TextDocumentIdentifier } from 'vscode-languageserver';
import { causeOf } from '../host/errors';
import type { OpenPattern } from './open-file';
import type { Workspace } from './workspace';

/** A request's handler that answers null for any other YAML. An exception is logged, and fails only this request. */
export function forPatterns<P extends { textDocument: TextDocumentIdentifier }, R>(
  workspace: Pick<Workspace, 'pattern' | 'logFailure'>,
  answer: (pattern: OpenPattern, params: P) => R,
): (params: P) => R | null {
  return (params) => {
    try {
      const pattern = workspace.pattern(params.textDocument.uri);
      return pattern ? answer(pattern, params) : null;
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      workspace.logFailure('A request', error);
      throw new ResponseError(
        LSPErrorCodes.RequestFailed,
        t('Pattern YAML could not answer: {cause}', { cause: causeOf(error) }),
      );
    }
  };
}
