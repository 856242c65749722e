// Runs the review loop on LangGraph, without a model. From the repository's root:
//   node dist/cli.mjs compile examples/review-loop.pattern.yaml --target langgraph-js --out examples/langgraph/review_graph.mjs
//   node examples/langgraph/run.mjs
import { buildGraph } from './review_graph.mjs';

for (const approvesOnRun of [2, Number.POSITIVE_INFINITY]) {
  const visited = [];
  let reviews = 0;
  const handlers = {
    write: () => void visited.push('write'),
    improve: () => void visited.push('improve'),
    review: () => {
      visited.push('review');
      return { route: ++reviews >= approvesOnRun ? 'approve' : 'rework' };
    },
  };
  const state = await buildGraph(handlers).invoke({});
  console.log(`${visited.join(' > ')}: ${state.__forced_finalize__ ? 'forced to finalize' : 'approved'}`);
}
