import { testPausedThreads } from '../support/releases';
import { testGeneratedCode } from './suite';

testGeneratedCode('langgraph-js', process.execPath, 'mjs');
testPausedThreads('langgraph-js', process.execPath, 'mjs');
