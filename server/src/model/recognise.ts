import type { YamlDocument } from '../syntax/document';
import { isMap } from '../syntax/value';
import { isExtraKey } from './schema';

const SIGNS = [
  /\bkind["']?\s*:\s*["']?(?:llm|judge)(?![\w./-])/,
  /\bto["']?\s*:\s*["']?finalize(?![\w./-])/,
  /\bjudge\.route\b/,
  /\broute_values\b/,
];
/** Keys of the language that other formats have too, and that are therefore no evidence. */
const COMMON_KEYS = ['version', 'description', 'defaults'];
const LONGEST_DRAFT = 10_000;

/** Recognises a pattern by its content. `parse` is called only if the text leaves a doubt, so most other YAML is never parsed. */
export function looksLikePattern(text: string, parse: () => YamlDocument): boolean {
  if (!/\b(?:nodes|edges)["']?\s*:/.test(text)) return false;
  const code = text.replace(/(?<=^|\s)#.*/g, '');
  const signs = SIGNS.filter((sign) => sign.test(code)).length;
  const fits = (hasKey: (key: string) => boolean): boolean =>
    (hasKey('nodes') || hasKey('edges')) && signs + ['finalize', 'category'].filter(hasKey).length >= 2;
  if (!fits((key) => code.includes(key))) return false;
  if (fits((key) => new RegExp(`^\uFEFF?${key} *:`, 'm').test(code))) return true;
  const { value, passedLimit } = parse();
  return passedLimit !== undefined ? signs >= 2 : fits((key) => isMap(value) && Object.hasOwn(value, key));
}

/** Whether a file that was a pattern has become some other YAML, as opposed to being half typed. */
export function isSomethingElse({ value }: YamlDocument): boolean {
  const entries = isMap(value) ? Object.entries(value) : [];
  const ours = entries.filter(([key]) => !isExtraKey(key) && !COMMON_KEYS.includes(key));
  const foreign = entries.filter(([key]) => isExtraKey(key) && !key.startsWith('x-'));
  return foreign.length > ours.length && foreign.some(([, inner]) => isMap(inner) || Array.isArray(inner));
}

/** Whether a text may be the first lines of a pattern: it has `category`, and no top-level key that is not ours. */
export function looksLikeDraft(text: string): boolean {
  if (text.length > LONGEST_DRAFT) return false;
  const keys = Array.from(text.matchAll(/^([^\s#-][^:\r\n]*):(?=\s|$)/gm), ([, key]) => key);
  return keys.includes('category') && keys.every((key) => !isExtraKey(key) || key.startsWith('x-'));
}
