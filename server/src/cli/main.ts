#!/usr/bin/env node
// An editor waits for the server to start, and its usual command line needs none of the other commands' code.
const isPlainServer = ['lsp', 'lsp --stdio'].includes(process.argv.slice(2).join(' '));
await (isPlainServer ? import('../node/main') : import('./run'));

export {};
