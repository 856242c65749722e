// A condition in the words of another language, such as `${{ route is "pass" }}`, that still says one clear thing.
import { routeCondition, type ScoreOperator } from './condition';

/** Negations and logical operators. A condition that has one is not paraphrased. */
const LOGIC = /[!≠~&|]|<>|\b(?:not?|and|or|in|unless|else|ne|isnt|false)\b/i;
const FILLERS = new Set(
  'if when on the is equals equal eq judge route routes score state result verdict decision output outputs value get'.split(
    ' ',
  ),
);
const OPERATORS: readonly [RegExp, ScoreOperator][] = [
  [/>\s*=|=\s*>|≥|\bgt?e\b|\bat least\b/, '>='],
  [/<\s*=|=\s*<|≤|\blt?e\b|\bat most\b/, '<='],
  [/>|\bgt\b|\babove\b|\b(?:greater|more) than\b/, '>'],
  [/<|\blt\b|\bbelow\b|\bless than\b/, '<'],
];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The same condition in our words, for an edge from `judge`, which lists `routes`. */
export function paraphrase(written: string, judge: string, routes: readonly string[]): string | undefined {
  const text = written.normalize('NFKC').replaceAll('&gt;', '>').replaceAll('&lt;', '<');
  const saysNoMore = (rest: string): boolean =>
    !LOGIC.test(rest) && wordsOf(rest).every((word) => FILLERS.has(word) || wordsOf(judge).includes(word));
  if (/^\W*always\W*$/i.test(text)) return 'true';
  if (/^\W*approvals?.resolved\W*(?:true\W*)?$/i.test(text) && !LOGIC.test(text)) return 'approvals_resolved';

  const [, subject = '', number, percent] = /^(.*score.*?)(\d*[.,]?\d+)( ?%)?\W*$/is.exec(text) ?? [];
  const [sign, operator] = OPERATORS.find(([form]) => form.test(subject)) ?? [];
  if (sign && !subject.endsWith('-') && saysNoMore(subject.replace(sign, ''))) {
    const threshold = number.replace(',', '.');
    return `judge.score ${operator} ${percent ? Number(`${threshold}e-2`) : threshold}`;
  }
  const named = routes.filter((route) => {
    const at = text.lastIndexOf(route);
    const [before, after] = [text.slice(0, at), text.slice(at + route.length)];
    const isWholeWord = !/[\p{L}\p{N}_]$/u.test(before) && !/^[\p{L}\p{N}_]/u.test(after);
    return at >= 0 && isWholeWord && !/(?<![-=])>|</.test(before) && saysNoMore(`${before} ${after}`);
  });
  return named.length === 1 ? routeCondition(named[0]) : undefined;
}
