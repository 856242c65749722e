// Needs no model or key. In this folder:
//   pattern-yaml compile announcement.pattern.yaml --target langgraph-js --out announcement_graph.mjs
//   node run.mjs
import { FakeListChatModel } from '@langchain/core/utils/testing';
import { Command, MemorySaver } from '@langchain/langgraph';
import { buildGraph, FINAL_ARTIFACT, NODE_SETTINGS } from './announcement_graph.mjs';

// Put a real chat model here.
const model = new FakeListChatModel({
  responses: [
    'We are retiring the old API.',
    '{"route": "unclear", "reason": "It gives no date."}',
    'We are retiring the old API on 1 March.',
    '{"route": "clear", "reason": "It says what and when."}',
  ],
});

async function ask(node, text) {
  const reply = await model.invoke([
    ['system', NODE_SETTINGS[node].prompt],
    ['human', text],
  ]);
  return reply.text;
}

async function rewrite(node, { artifacts, __verdicts__ }) {
  const { reason } = __verdicts__.at(-1);
  console.log(`Revising: ${reason}`);
  const text = await ask(node, `${artifacts[FINAL_ARTIFACT]}\n\nCritique: ${reason}`);
  return { artifacts: { [FINAL_ARTIFACT]: text } };
}

const graph = buildGraph(
  {
    draft: async ({ task }) => ({ artifacts: { [FINAL_ARTIFACT]: await ask('draft', task) } }),
    critic: async ({ artifacts }) => JSON.parse(await ask('critic', artifacts[FINAL_ARTIFACT])),
    revise: (state) => rewrite('revise', state),
    rework: (state) => rewrite('rework', state),
  },
  { checkpointer: new MemorySaver() },
);

const config = { configurable: { thread_id: 'api-retirement' } };
let state = await graph.invoke({ task: 'Announce that the old API ends on 1 March.' }, config);
while ((await graph.getState(config)).next.includes('sign_off')) {
  console.log(`To sign off: ${state.artifacts[FINAL_ARTIFACT]}`);
  // A person's answer. { route: 'reject', reason: '…' } would send it back.
  state = await graph.invoke(new Command({ resume: { route: 'approve' } }), config);
}
// The third rejection also ends the run.
const { judge, route } = state.__verdicts__.at(-1);
const isApproved = judge === 'sign_off' && route === 'approve';
console.log(`${isApproved ? 'Approved' : 'Not approved'}: ${state.artifacts[FINAL_ARTIFACT]}`);
