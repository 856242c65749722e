import ElkEngine from 'elkjs/lib/elk.bundled.js';
import { layOut } from './layout';
import type { Picture } from './picture';
import { planned } from './plan';
import { drawSvg } from './svg';

/** A file that stands alone. ELK runs on this thread; the panel has a worker for it. */
export async function exportSvg(whole: Picture): Promise<string> {
  const picture = planned(whole);
  return drawSvg(picture, await layOut(picture.plan, new ElkEngine()), true);
}
