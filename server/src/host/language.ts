import { config } from '@vscode/l10n';

export const LANGUAGES = ['en', 'ko'] as const;

let current: (typeof LANGUAGES)[number] = 'en';

/** For a locale such as `ko-KR`. Any other language gets English, which loads nothing. */
export async function useLanguage(locale: string | undefined): Promise<void> {
  current = /^ko\b/i.test(locale ?? '') ? 'ko' : 'en';
  config({ contents: current === 'ko' ? (await import('../../../l10n/bundle.l10n.ko.json')).default : {} });
}

/** Where the pages in the current language are, from a folder of English ones. */
export function translatedFolder(english: URL): string {
  return current === 'en' ? english.href : `${english.href}${current}/`;
}
