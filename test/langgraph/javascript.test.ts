import { testGeneratedCode } from './suite';

testGeneratedCode('langgraph-js', process.execPath, 'mjs');
