import { t } from '@vscode/l10n';
import { LSPErrorCodes, ResponseError, type TextDocumentIdentifier } from 'vscode-languageserver';
import { messageOf } from '../host/errors';
import type { PatternFile } from '../library/pattern-file';
import type { OpenFile } from './open-file';
import type { Workspace } from './workspace';

type Handler<P, R> = (params: P) => Promise<R | null>;

/** A request's handler that answers null for a file that is not open. An exception is logged, and fails only this request. */
export function forFiles<P extends { textDocument: TextDocumentIdentifier }, R>(
  workspace: Workspace,
  answer: (file: OpenFile, params: P) => R | null,
): Handler<P, R> {
  return async (params) => {
    try {
      const file = await workspace.file(params.textDocument.uri);
      return file ? answer(file, params) : null;
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      workspace.session.logFailure('A request', error);
      throw new ResponseError(
        LSPErrorCodes.RequestFailed,
        t('Pattern YAML could not answer: {cause}', { cause: messageOf(error) }),
      );
    }
  };
}

/** As `forFiles`, and it answers null for YAML that is no pattern. */
export function forPatterns<P extends { textDocument: TextDocumentIdentifier }, R>(
  workspace: Workspace,
  answer: (pattern: PatternFile, params: P) => R,
): Handler<P, R> {
  return forFiles(workspace, ({ pattern }, params: P) => (pattern ? answer(pattern, params) : null));
}
