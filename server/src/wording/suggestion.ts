import { t } from '@vscode/l10n';
import { quoted } from './names';
import { sentences } from './sentences';

function hiddenDifference(written: string, meant: string | undefined): string | undefined {
  if (/[\u2018-\u201F]/.test(written)) return t('Its curly quotes are part of the text: YAML quotes are straight.');
  if (/[^\S \t\r\n]|[\u200B-\u200D\u2060]/.test(written)) return t('It contains a non-breaking or invisible space.');
  return written.toLowerCase() === meant?.toLowerCase() ? t('Upper and lower case differ.') : undefined;
}

/** Explains a difference that is hard to see, then suggests the likely name. Empty if there is nothing to say. */
export function suggestion(written: string, meant: string | undefined): string {
  return sentences(
    hiddenDifference(written, meant),
    meant !== undefined && t('Did you mean {name}?', { name: quoted(meant) }),
  );
}
