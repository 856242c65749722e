import type { YamlDocument } from '../syntax/document';
import { isMap } from '../syntax/value';

const SIGNS = [
  /\bkind["']?\s*:\s*["']?(?:llm|judge)(?![\w./-])/,
  /\bto["']?\s*:\s*["']?finalize(?![\w./-])/,
  /\bjudge\.route\b/,
  /\broute_values\b/,
];
const TYPICAL_KEYS = ['id', 'category', 'defaults', 'nodes', 'edges', 'finalize'];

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
export function isSomethingElse({ value, faults }: YamlDocument): boolean {
  if (faults.length > 0 || !isMap(value) || TYPICAL_KEYS.some((key) => Object.hasOwn(value, key))) return false;
  return Object.values(value).some((inner) => isMap(inner) || Array.isArray(inner));
}
