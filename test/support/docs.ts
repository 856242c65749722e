import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'README.ko.md',
  ...readdirSync('docs', { recursive: true }).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

/** The fenced blocks of one language on a page. */
export function blocksOf(page, language) {
  return [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm'))].map(
    ([, block]) => block,
  );
}
