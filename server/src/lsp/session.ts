import { type Connection, type InitializeParams, MessageType, ShowMessageNotification } from 'vscode-languageserver';
import type { Files } from '../host/files';
import { Client } from './client';
import { reachableFiles } from './editor-files';
import { EditorSettings } from './editor-settings';
import type { Host } from './host';
import { Inbox } from './inbox';

/** One editor's connection, and what every part of the server needs to know about it. */
export class Session {
  readonly inbox: Inbox;
  readonly connection: Connection;
  readonly files: Files;
  readonly settings: EditorSettings;
  client = new Client({ processId: null, rootUri: null, capabilities: {} }, undefined);
  private readonly toldFaults = new Map<string, string | undefined>();

  constructor(readonly host: Host) {
    this.inbox = new Inbox(host);
    this.connection = this.inbox.connection;
    this.files = reachableFiles(host.disk, this.connection, () => this.client.options.extension === true);
    this.settings = new EditorSettings(this.connection, this);
  }

  initialize(params: InitializeParams): void {
    this.client = new Client(params, this.host.home);
    this.settings.initialize(params, this.client);
  }

  /** An exception costs only the answer that was being worked out. */
  logFailure(doing: string, error: unknown): void {
    this.connection.console.error(`${doing} failed: ${error instanceof Error ? error.stack : error}`);
  }

  /** Shows a fault in settings once. `fault` is undefined if the settings of that subject are in order. */
  tellFault(subject: string, fault: string | undefined): void {
    const isNews = fault !== undefined && ![...this.toldFaults.values()].includes(fault);
    this.toldFaults.set(subject, fault);
    if (isNews)
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message: fault });
  }
}
