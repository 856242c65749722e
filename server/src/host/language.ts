import { config } from '@vscode/l10n';
import type { Language } from '../api/options';

export const LANGUAGES: readonly Language[] = ['en', 'ko'];

let current: Language = 'en';

/** For a locale such as `ko-KR`. Any other language gets English, which loads nothing. */
export async function useLanguage(locale: string | undefined): Promise<void> {
  const language = /^ko\b/i.test(locale ?? '') ? 'ko' : 'en';
  current = language;
  const contents = language === 'ko' ? (await import('../../../l10n/bundle.l10n.ko.json')).default : {};
  // A later call may have chosen another while this one was loading.
  if (current === language) config({ contents });
}

/** The folder of the pages in the current language, given that of the English ones. Both end in a slash. */
export function translatedFolder(english: string): string {
  return current === 'en' ? english : `${english}${current}/`;
}
