// The server as the extension starts it on Node.
import { startServer } from './server';

startServer({ nodeIpc: process.argv.includes('--node-ipc') });
