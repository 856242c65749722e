// Makes one ordinary slip in a good pattern, as a person would while typing or pasting.

/**
 * @typedef {import('./random.mjs').Random} Random
 * @typedef {{ kind: string, text: string, line: number, lines: number, isLoss: boolean }} Slip It starts on `line`, from 0, and takes `lines` more. With `isLoss`, the text no longer holds what was meant.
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

/** @type {Record<string, string>} */
const OTHER_WORDS = {
  from: 'source',
  to: 'target',
  when: 'if',
  kind: 'type',
  route_values: 'routes',
  nodes: 'steps',
  edges: 'links',
};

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
  'sign of another language': slip(/(?<=\w):(?= )/g, (random) => random.pick([' =', '=', ';', ' =>', '\uFF1A'])),
  'sign of a word processor': slip(/(?<=^ *)-(?= )|"/gm, (random, found) =>
    random.pick(found === '-' ? ['\u2013', '\u2022', '*'] : ['\u201C', '\u201D', "'"]),
  ),
  'sign at the end of a line': slip(/(?<=: \S.*)$/gm, (random) => random.pick([',', ';', ' // why'])),
  'odd space': slip(/^ +(?=\S)/gm, (random, found) =>
    random.pick(['\t'.repeat(Math.ceil(found.length / 2)), '\u00A0'.repeat(found.length)]),
  ),
  'lines joined': slip(/(?<=\S)\n *(?=[^\s#])/g, () => ' '),
  'line twice': slip(/^ *[^\s#].*\n/gm, (_, found) => found + found),
  'block shifted': slip(/^( +)\S.*\n(?:\1 .*\n)+/gm, (random, found) =>
    found.replace(/^ {2}/gm, random.pick(['', '    ', '      '])),
  ),
  'list without brackets': slip(/\[[^\]\n]*\]/g, (random, found) =>
    random.pick([found.slice(1, -1), `(${found.slice(1, -1)})`]),
  ),
  "another tool's word": slip(
    /\b(?:from|to|when|kind|route_values|nodes|edges)(?=:)/g,
    (_, found) => OTHER_WORDS[found],
  ),
  'pasted from a chat': slip(/^.+/gs, (random, found) =>
    random.pick([`\`\`\`yaml\n${found}\`\`\`\n`, `Here is the pattern:\n\n${found}\nIt ends after three rounds.\n`]),
  ),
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
  const typed = change(random, found);
  return {
    kind,
    lines: typed.trimEnd().split('\n').length - 1,
    text: text.slice(0, index) + typed + text.slice(index + found.length),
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
export function isOnSlip(meant, { isLoss, line: at, lines: more }, line) {
  if (!isLoss) return at <= line && line <= at + more;
  const lines = meant.split('\n');
  const isCode = (/** @type {string} */ text) => /^\s*[^\s#]/.test(text);
  const indentOf = (/** @type {string} */ text) => text.search(/\S/);
  const above = lines.slice(0, at);
  const parent = above.findLastIndex((text) => isCode(text) && indentOf(text) < indentOf(lines[at]));
  const next = lines.findIndex((text, i) => i > at && isCode(text)) - 1;
  return [above.findLastIndex(isCode), next, parent < 0 ? lines.findIndex(isCode) : parent].includes(line);
}
