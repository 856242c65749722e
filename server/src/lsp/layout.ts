import Elk from 'elkjs/lib/elk-api';
import { type Layout, layOut } from '../output/picture/layout';
import type { Plan } from '../output/picture/plan';
import type { LayoutWorker } from './host';

/** Ends the worker afterwards, as an export is rare and ELK holds much memory. */
export async function layOutIn(worker: LayoutWorker, plan: Plan): Promise<Layout> {
  const failure = new Promise<never>((_, fail) => {
    worker.onerror = ({ message }) => fail(new Error(message));
  });
  try {
    return await Promise.race([failure, layOut(plan, new Elk({ workerFactory: () => worker as Worker }))]);
  } finally {
    worker.terminate();
  }
}
