import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-jsonrpc/node';

export const OURS = ['dist/cli.mjs', 'lsp', '--stdio'];
export const PEER = ['node_modules/yaml-language-server/bin/yaml-language-server', '--stdio'];
export const URI = pathToFileURL(resolve('bench/generated.pattern.yaml')).href;

const SETTINGS = {
  yaml: {
    validate: true,
    hover: true,
    completion: true,
    schemas: { [pathToFileURL(resolve('schemas/pattern.schema.json')).href]: '*.pattern.yaml' },
    schemaStore: { enable: false },
    kubernetesCRDStore: { enable: false },
  },
};

/** One server process with one open document, driven over stdio. */
export class Session {
  #version = 1;
  /** @type {((diagnostics: unknown[]) => void) | undefined} */
  #onDiagnostics;

  /** @param {string[]} command */
  constructor(command) {
    this.process = spawn(process.execPath, ['--import', './bench/report-memory.mjs', ...command], {
      stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
    });
    const { stdin, stdout } = this.process;
    if (!stdin || !stdout) throw new Error('The server has no pipes.');
    this.connection = createMessageConnection(stdout, stdin);
    this.connection.onRequest((method, params) => {
      const { items = [] } = /** @type {{ items?: { section?: string }[] }} */ (params ?? {});
      return method === 'workspace/configuration'
        ? items.map(({ section }) => (section === 'yaml' ? SETTINGS.yaml : {}))
        : null;
    });
    this.connection.onNotification('textDocument/publishDiagnostics', ({ version = this.#version, diagnostics }) => {
      if (version === this.#version) this.#onDiagnostics?.(diagnostics);
    });
    this.connection.listen();
  }

  /** @returns {Promise<unknown[]>} */
  nextDiagnostics() {
    return new Promise((done) => {
      this.#onDiagnostics = done;
    });
  }

  /** @param {string} text */
  async open(text) {
    await this.connection.sendRequest('initialize', {
      processId: null,
      rootUri: null,
      capabilities: { workspace: { configuration: true }, textDocument: { codeAction: { isPreferredSupport: true } } },
    });
    await this.connection.sendNotification('initialized', {});
    const diagnostics = this.nextDiagnostics();
    await this.connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri: URI, languageId: 'yaml', version: 1, text },
    });
    return diagnostics;
  }

  /**
   * @param {number} line
   * @param {string} text
   */
  replaceLine(line, text) {
    const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
    return this.connection.sendNotification('textDocument/didChange', {
      textDocument: { uri: URI, version: ++this.#version },
      contentChanges: [{ range, text: `${text}\n` }],
    });
  }

  /** @param {string} text */
  replaceAll(text) {
    return this.connection.sendNotification('textDocument/didChange', {
      textDocument: { uri: URI, version: ++this.#version },
      contentChanges: [{ text }],
    });
  }

  /** Ends the server, and returns its peak memory in MB. */
  async close() {
    const report = once(/** @type {import('node:stream').Readable} */ (this.process.stdio[3]), 'data');
    await this.connection.sendRequest('shutdown');
    await this.connection.sendNotification('exit');
    const [kilobytes] = await report;
    this.connection.dispose();
    return Number(String(kilobytes)) / 1024;
  }
}
