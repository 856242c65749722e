import { json } from '../../output/formats';
import type { Outcome } from './result';

export function jsonReport({ files, unchecked }: Outcome): string {
  return json({ files: files.map((file) => file.json), unchecked: unchecked.length > 0 ? unchecked : undefined });
}
