import type { Layouter } from '../output/picture/layout';

/** For a caller that has nothing else to do meanwhile. The server uses a worker. */
export const layOutOnThisThread: Layouter = async (plan) => {
  const [{ default: Elk }, { layOut }] = await Promise.all([
    import('elkjs/lib/elk.bundled.js'),
    import('../output/picture/layout'),
  ]);
  return layOut(plan, new Elk());
};
