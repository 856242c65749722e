import type { Uri } from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';

/** What differs between the extension on Node and in a browser. */
export interface Platform {
  createClient(id: string, name: string, options: LanguageClientOptions): BaseLanguageClient;
  /** Where a new file is proposed if no folder is open. */
  readonly homeFolder?: Uri;
}
