import { properties } from '../../schemas/pattern.schema.json';

const TOP_LEVEL_KEYS = Object.keys(properties);

/** Whether the top-level keys so far are all ours. The server is not asked, as it may be busy or still starting. */
export function mayBecomePattern(lines: Iterable<string>): boolean {
  let hasKey = false;
  for (const line of lines) {
    if (/^\s*(?:#|$)|^(?:--|%|-$)/.test(line) || (hasKey && /^(?:\s|-(?:\s|$))/.test(line))) continue;
    const [, name, colon] = /^["']?([\w-]+)["']?\s*(?:(:)|$)/.exec(line) ?? [];
    if (!name) return false;
    // Without its colon, a key may be half typed.
    const isOurs = TOP_LEVEL_KEYS.some((key) => (colon ? key === name : key.startsWith(name)));
    if (!isOurs && !name.startsWith('x-')) return false;
    hasKey = true;
  }
  return true;
}
