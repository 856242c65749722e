import { resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { RUNTIMES } from '../../server/src/output/formats';
import { filesOf } from './forms';
import { compiled, newFolder } from './perform';
import { faultsIn, markedWrong, TYPED, VARIED, VARIED_BY_NAME } from './typed';

const PROGRAM = `import { RunnableLambda } from '@langchain/core/runnables';
import { Command, interrupt, type LangGraphRunnableConfig, MemorySaver, type Runtime } from '@langchain/langgraph';
import { buildGraph, type CheckUpdate, type Handlers, NODE_SETTINGS, type State } from './graph.js';
import type { BuildOptions, Graph, Handler, NodeSettings, PartialHandlers, Verdict } from './graph.js';

export type Public = [BuildOptions, Graph, Handler<State, void>, NodeSettings, PartialHandlers, Verdict];

const check = (state: State): CheckUpdate => ({ route: state.notes.length > 0 ? 'ok' : 'redo' });
const right = { write: () => {}, check, grade: () => ({ route: 'graded', score: 1 }) } satisfies Handlers;
const graph = buildGraph(
  {
    write: async ({ task, __verdicts__ }, config) => ({
      artifacts: { 'out.md': \`\${task} \${__verdicts__.at(-1)?.reason} \${config.runName}\` },
      notes: [NODE_SETTINGS.write.prompt],
    }),
    check: (state) => (state.title ? { route: 'ok', reason: 'Fine' } : { route: 'redo', title: 'A' }),
    grade: () => new Command({ update: { route: 'graded', score: 1 } }),
    finalize: (state) => ({ ...state, title: 'Done' }),
  },
  { checkpointer: new MemorySaver(), strict: true },
);
buildGraph(right);
buildGraph({ ...right, check: async () => JSON.parse('{}'), grade: () => interrupt('Well?') });
buildGraph({ ...right, write: (_, runtime: Runtime<{ user: string }>) => ({ title: runtime.context?.user ?? '' }) });
buildGraph({ ...right, write: (_, config: LangGraphRunnableConfig<{ user: string }>) => ({ notes: [config] }) });
buildGraph({ ...right, write: RunnableLambda.from((state: State) => ({ title: state.task })) });
buildGraph({ ...right, write: graph });
const state = await graph.invoke({ task: 'x' });
export const results: [string | undefined, boolean] = [state.artifacts['out.md'], state.__forced_finalize__];
declare const model: NonNullable<BuildOptions['model']>;
buildGraph({}, { model });
buildGraph(right, { model, tools: [] });
buildGraph({ check: (state) => ({ route: state.title ? 'ok' : 'redo' }) }, { model, strict: true });

buildGraph({}, { strict: true }); // wrong
buildGraph({ wirte: () => {} }, { model }); // wrong
buildGraph({ check, wirte: () => {} }, { model }); // wrong
buildGraph({ check: () => ({ route: 'okay' }) }, { model }); // wrong
buildGraph({ write: () => ({ title: 'x', titel: 'x' }) }, { model }); // wrong
buildGraph({}, { model, strcit: true }); // wrong
buildGraph({ check, grade: right.grade }); // wrong
buildGraph({ ...right, finalise: () => {} }); // wrong
buildGraph({ ...right, check: () => ({ route: 'okay' }) }); // wrong
buildGraph({ ...right, check: () => ({ reason: 'No route' }) }); // wrong
buildGraph({ ...right, check: () => ({ route: 'ok', reasons: 'x' }) }); // wrong
buildGraph({ ...right, grade: () => ({ route: 'graded' }) }); // wrong
buildGraph({ ...right, write: () => ({ titel: 'x' }) }); // wrong
buildGraph({ ...right, write: async (state) => ({ notes: [state.task], titel: 'x' }) }); // wrong
buildGraph({ ...right, write: () => ({ title: 1 }) }); // wrong
buildGraph({ ...right, write: (state) => ({ notes: [state.titel] }) }); // wrong
await graph.invoke({ tsak: 'x' }); // wrong
console.log(state.artefacts); // wrong
console.log(NODE_SETTINGS.wirte); // wrong
`;

const STRICTEST = [
  'strict',
  'exactOptionalPropertyTypes',
  'noUncheckedIndexedAccess',
  'noPropertyAccessFromIndexSignature',
  'noImplicitOverride',
  'noImplicitReturns',
  'noUnusedLocals',
  'noUnusedParameters',
  'verbatimModuleSyntax',
  'erasableSyntaxOnly',
  'declaration',
  'skipLibCheck',
  'noEmit',
];

const FORMS = [undefined, './pattern_runtime.js'];

test.each(FORMS)(
  'right handlers pass the strictest type check and wrong ones fail, with the runtime %s',
  async (runtime) => {
    const folder = newFolder({
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({
        compilerOptions: {
          ...Object.fromEntries(STRICTEST.map((name) => [name, true])),
          module: 'nodenext',
          target: 'es2022',
        },
      }),
      ...(await filesOf({ graph: TYPED, ...VARIED_BY_NAME }, 'langgraph-ts', 'ts', runtime)),
      'program.ts': PROGRAM,
    });
    const { stdout } = folder.exec(resolve('node_modules/.bin/tsc'), ['--pretty', 'false']);
    expect(faultsIn(stdout), stdout).toEqual(markedWrong('program.ts', PROGRAM));
  },
);

test('without its types, it is the code for JavaScript', async () => {
  const plain = (code, loader) => transformSync(code, { loader, minifyWhitespace: true }).code;
  for (const text of [TYPED, ...VARIED])
    for (const runtime of FORMS)
      expect(plain(await compiled(text, 'langgraph-ts', runtime), 'ts')).toBe(
        plain(await compiled(text, 'langgraph-js', runtime), 'js'),
      );
  expect(plain(await RUNTIMES['langgraph-ts'](), 'ts')).toBe(plain(await RUNTIMES['langgraph-js'](), 'js'));
});
