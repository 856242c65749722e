// Makes one ordinary slip in a good pattern, as a person at a keyboard would.

/**
 * @typedef {import('./random.mjs').Random} Random
 * @typedef {{ kind: string, text: string, line: number, isLoss: boolean }} Slip `line` counts from 0; with `isLoss`, the text no longer holds what was meant
 */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/**
 * A letter dropped, doubled, swapped with the next, or replaced.
 * @param {Random} random
 * @param {string} word
 */
function mistyped(random, word) {
  const at = random.below(word.length);
  const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
  const other = /[가-힣]/.test(letter) ? String.fromCharCode(letter.charCodeAt(0) + 1) : random.pick([...LETTERS]);
  return (
    before + random.pick([after, letter + letter + after, after.slice(0, 1) + letter + after.slice(1), other + after])
  );
}

/** @type {(pattern: RegExp, change: (random: Random, found: string) => string) => { pattern: RegExp, change: typeof change }} */
const slip = (pattern, change) => ({ pattern, change });
const droppedOrDoubled = (/** @type {RegExp} */ pattern) =>
  slip(pattern, (random, found) => random.pick(['', found + found]));

const KINDS = {
  indentation: slip(/^ *(?=[^\s#])/gm, (random, found) =>
    ' '.repeat(Math.max(0, found.length + random.pick([-4, -2, -2, -1, 1, 2, 2, 4]))),
  ),
  colon: droppedOrDoubled(/:(?= |$)/gm),
  space: droppedOrDoubled(/(?<=:|^ *-) /gm),
  dash: droppedOrDoubled(/(?<=^ *)-(?= )/gm),
  quote: droppedOrDoubled(/"/g),
  bracket: droppedOrDoubled(/[[\]{}]/g),
  'letter in a key': slip(/[\p{L}_]+(?=:(?: |$))/gmu, mistyped),
  'letter in a value, id or route': slip(/(?<=: .*)[\p{L}_]{2,}(?![\p{L}_:])/gu, mistyped),
  'line deleted': slip(/^ *[^\s#].*\n/gm, () => ''),
};

/**
 * Each kind is equally likely, and so is each place for it outside comments.
 * @param {Random} random
 * @param {string} text
 * @returns {Slip}
 */
export function withSlip(random, text) {
  const [kind, { pattern, change }] = random.pick(Object.entries(KINDS));
  const places = [...text.matchAll(pattern)].filter(
    ({ index }) => !text.slice(text.lastIndexOf('\n', index - 1) + 1, index).includes('#'),
  );
  if (places.length === 0) return withSlip(random, text);
  const { 0: found, index } = random.pick(places);
  return {
    kind,
    text: text.slice(0, index) + change(random, found) + text.slice(index + found.length),
    line: text.slice(0, index).split('\n').length - 1,
    isLoss: kind === 'line deleted',
  };
}

/**
 * A deleted line has no number. A finding is then on it if it is on the line before or after the gap, or on the first
 * line of the entry or item that it was deleted from.
 * @param {string} meant
 * @param {Slip} slip
 * @param {number} line
 */
export function isOnSlip(meant, { isLoss, line: at }, line) {
  if (!isLoss) return line === at;
  const lines = meant.split('\n');
  const isCode = (/** @type {string} */ text) => /^\s*[^\s#]/.test(text);
  const indentOf = (/** @type {string} */ text) => text.search(/\S/);
  const above = lines.slice(0, at);
  const parent = above.findLastIndex((text) => isCode(text) && indentOf(text) < indentOf(lines[at]));
  const next = lines.findIndex((text, i) => i > at && isCode(text)) - 1;
  return [above.findLastIndex(isCode), next, parent < 0 ? lines.findIndex(isCode) : parent].includes(line);
}
