// Fixes for a value of the wrong kind. One that only reads the author's value another way is likely; any other is a choice.
import { t } from '@vscode/l10n';
import { allNearest } from '../../model/nearest';
import { isOtherValueFor } from '../../model/other-words';
import { allows, allowsNumbers, type Schema, schemaAt } from '../../model/schema';
import { locate, resolve } from '../../syntax/locate';
import { atSource, set } from '../../syntax/patch/change';
import { child, type Path, type Value, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import type { Fix, RuleContext } from '../rule';
import { automatic, choice, fix, likely, renameTo } from './builders';
import { fits } from './intended-key';
import { oddnessOfName } from './oddness';

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const ARROW = /^([^\s>]+?) *(?:-+>|=+>|\u2192|>>) *([^\s>]+)$/;
const TRUTH = new Map([
  ['true', true],
  ['yes', true],
  ['on', true],
  ['1', true],
  ['false', false],
  ['no', false],
  ['off', false],
  ['0', false],
]);

const changed = (path: Path, wanted: Value): Fix =>
  fix('change-value', t('Change to {value}', { value: String(wanted) }), set(path, wanted));

/** The members of an enum that a text is a misspelling of, or another word for. */
export function meantValues({ enum: allowed = [] }: Schema, found: Value | undefined): string[] {
  if (typeof found !== 'string') return [];
  const words = allowed.map(String);
  const other = words.filter((word) => word === found || isOtherValueFor(word, found));
  return other.length > 0 ? other : allNearest(found, words);
}

/** The one number in a text such as `3 rounds`, `three`, `0,85` or `85%`. */
function numberIn(text: string, isWhole: boolean): number | undefined {
  const plain = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^v(?=\d)/, '');
  const [, digits = '', unit = ''] =
    /^(\d+(?:[.,]\d+)*|[a-z]+)( ?%| ?x| \(?\p{L}{3,}[ \p{L}]*\)?| ?[회번개])?$/u.exec(plain) ?? [];
  if (/\b(?:or|to|hundred|thousand|million|minutes?|hours?|percent)\b/.test(unit)) return undefined;
  if (!/^\d/.test(digits)) return NUMBER_WORDS.includes(digits) ? NUMBER_WORDS.indexOf(digits) : undefined;
  const hasThousands = isWhole && /^\d{1,3}(?:,\d{3})+$/.test(digits);
  const number = Number(hasThousands ? digits.replaceAll(',', '') : digits.replace(',', '.'));
  return Number.isFinite(number) ? (unit.includes('%') ? Number(`${number}e-2`) : number) : undefined;
}

function numberFixes(path: Path, schema: Schema, found: Value | undefined): Fix[] {
  const isWhole = allows(schema, 'integer');
  const isQuoted = typeof found === 'string' && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(found);
  const number = isQuoted ? Number(found) : typeof found === 'string' ? numberIn(found, isWhole) : found;
  if (typeof number !== 'number' || !Number.isFinite(number)) return [];
  const { minimum = Number.NEGATIVE_INFINITY, maximum = Number.POSITIVE_INFINITY } = schema;
  const allowed = (near: number): number => Math.min(Math.max(near, minimum), maximum);
  if (allowed(isWhole ? Math.round(number) : number) === number)
    return [
      isQuoted ? automatic(fix('unquote', t('Unquote the number'), set(path, number))) : likely(changed(path, number)),
    ];
  const nearby = isWhole ? [Math.floor(number), Math.ceil(number)].map(allowed) : [allowed(number)];
  const isPercentage = maximum === 1 && Number.isInteger(number) && number > 10 && number <= 100;
  return [
    ...(isPercentage ? [likely(changed(path, Number(`${number}e-2`)))] : []),
    ...[...new Set([...nearby, schema.default ?? schema.examples?.[0] ?? nearby[0] + 1])].map((near) =>
      choice(changed(path, near)),
    ),
  ];
}

/** Fixes that nest a value under the one key that can take it, as `artifact` for `finalize: report.md`. */
function nestingFixes({ pattern }: RuleContext, path: Path, schema: Schema, found: Value): Fix[] {
  const keys = Object.keys(schema.properties ?? {}).filter((key) => fits(schemaAt([...path, key]), found));
  const exact = keys.filter((key) => schemaAt([...path, key])?.enum);
  const [key, other] = exact.length > 0 ? exact : keys.filter((one) => one !== 'schema' && one !== 'force_tool');
  if (key === undefined || other !== undefined || typeof path.at(-1) !== 'string') return [];
  const nesting = fix('nest-value', t('Put it under {key}', { key: quoted(key) }), set(path, { [key]: found }));
  const beside = [...path.slice(0, -1), key];
  if (!schemaAt(beside) || valueAt(pattern.data, beside) !== undefined) return [likely(nesting)];
  // The key is allowed both nested and on the node itself, so the file's other nodes decide.
  const nodes = pattern.data.nodes as Value[];
  const isNested = nodes.some((node) => valueAt(node, [...path.slice(2), key]) !== undefined);
  const isBeside = nodes.some((node) => child(node, key) !== undefined);
  const renaming = renameTo(path, key);
  return [isBeside && !isNested ? nesting : likely(nesting), isNested && !isBeside ? renaming : likely(renaming)];
}

export function valueFixes(context: RuleContext, path: Path, schema: Schema, found: Value | undefined): Fix[] {
  const { document } = context;
  if (
    Array.isArray(found) &&
    found.length === 1 &&
    found[0] !== null &&
    fits(schema, found[0]) &&
    !allows(schema, 'array')
  )
    return [fix('unwrap-list', t('Take it out of the list'), set(path, found[0]))];
  if (schema.enum) {
    const meant = meantValues(schema, found);
    const isMeant = (allowed: Value): boolean => meant.includes(String(allowed));
    return meant.length > 0
      ? schema.enum.filter(isMeant).map((allowed) => likely(changed(path, allowed)))
      : schema.enum.map((allowed) => choice(changed(path, allowed)));
  }
  if (allowsNumbers(schema)) return numberFixes(path, schema, found);
  if (allows(schema, 'string')) {
    if (typeof found !== 'number' && typeof found !== 'boolean') return [];
    const { start, end } = resolve(document, locate(document, path).node);
    return [likely(fix('quote-text', t('Quote it'), atSource(set(path, document.text.slice(start, end)))))];
  }
  if (found === undefined || found === null || found === '') return [];
  const [, from, to] = (path.length === 2 && path[0] === 'edges' && ARROW.exec(String(found))) || [];
  if (from) return [likely(fix('write-edge', t('Write it with from and to'), set(path, { from, to })))];
  if (allows(schema, 'boolean')) {
    const word = String(found).toLowerCase();
    const truth = TRUTH.get(word) ?? TRUTH.get(allNearest(word, ['true', 'false'])[0]);
    return truth === undefined ? [] : [likely(changed(path, truth))];
  }
  const isName = typeof found === 'string' && oddnessOfName(found) === 0;
  if (allows(schema, 'array'))
    return isName && allows(schema.items, 'string') && !schema.maxItems
      ? [fix('make-list', t('Make it a list'), set(path, [found]))]
      : [];
  return isName || Array.isArray(found) || path.at(-1) === 'prompt' ? nestingFixes(context, path, schema, found) : [];
}
