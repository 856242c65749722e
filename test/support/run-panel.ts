// Asks a server about recorded runs as the graph panel does.
import { pathToFileURL } from 'node:url';
import { folderWith } from './cli';
import { startServer } from './lsp';

/** `shown` is the file or folder among `files` that is opened. */
export async function runPanel(files, shown, options = {}) {
  const folder = folderWith(files);
  const server = await startServer({ initializationOptions: { extension: true }, ...options });
  const ask = (method, params = {}) => server.connection.sendRequest(`patternYaml/${method}`, params);
  const uris = [shown].flat().map((name) => pathToFileURL(folder.path(name)).href);
  const areMany = uris.length > 1 || !uris[0].endsWith('.jsonl');
  const candidates = [];
  let placement = {};
  return {
    folder,
    server,
    ask,
    open(name, text) {
      candidates.push(`untitled:${name}`);
      return server.open(text, `untitled:${name}`);
    },
    choose(name) {
      placement = { pattern: name && `untitled:${name}`, isChosen: true };
    },
    async show() {
      const at = { uris, areMany, stamp: await ask('stampRuns', { uris }) };
      const answer = await ask('showRuns', { at, placement, candidates });
      ({ placement } = answer);
      const nameOf = (uri) => uri?.replace('untitled:', '');
      return { ...answer.view, on: nameOf(placement.pattern), rivals: answer.rivals.map(nameOf) };
    },
  };
}
