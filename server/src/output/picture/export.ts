import type { Layouter } from './layout';
import type { Picture } from './picture';
import { planned } from './plan';
import { drawSvg } from './svg';

/** An SVG file that needs no other to be shown. */
export async function exportSvg(whole: Picture, layOut: Layouter): Promise<string> {
  const picture = planned(whole);
  return drawSvg(picture, await layOut(picture.plan), true);
}
