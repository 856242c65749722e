// Repairs of a line's punctuation: a few edits of its signs, each of which leaves it with fewer flaws.
import { t } from '@vscode/l10n';
import { codeSpan, isEntry, type Line, readLine, resemblesEntry } from '../../model/lines';
import { applyEdits, type Edit, editBetween } from '../../syntax/edits';
import { type Span, shifted } from '../../syntax/spans';
import { CLOSERS } from '../../syntax/tokens';
import { quoted } from '../../wording/names';
import { missingSign, surplusClosers } from './brackets';
import type { Budget } from './budget';
import { flawsOf, type Surroundings } from './flaws';
import type { Repair, Scene, Wording } from './repair';
import { signEdits } from './sign-edits';

const MOST_STEPS = 4;
/** Of the edited lines that one step gives, how many are kept, and how many of those get a further step. */
const MOST_KEPT = 12;
const MOST_CONTINUED = 3;
const MOST_LINES = 3;
const LONGEST_LINE = 400;
const MOST_FOR_A_STEP = 40_000;

/** A line after some steps. `kinds` says what each step replaced by what. */
interface Mend {
  readonly line: Line;
  readonly first: Edit;
  readonly kinds: readonly string[];
  readonly flaws: number;
}

function mendsOf(original: Line, around: Surroundings, budget: Budget): Mend[] {
  const flaws = flawsOf(original, around);
  const isProse =
    !isEntry(original) && !resemblesEntry(original) && !original.dash && !original.inBrackets && flaws > 6;
  if (original.text.length > LONGEST_LINE || isProse) return [];
  const mends: Mend[] = [];
  const seen = new Set([original.text]);
  let open: (Omit<Mend, 'first'> & { first?: Edit })[] = [{ line: original, kinds: [], flaws }];
  for (let step = 0; step < MOST_STEPS; step++) {
    const better: Mend[] = [];
    for (const from of open.filter((mend) => mend.flaws > 0).slice(0, MOST_CONTINUED)) {
      const steps = [...signEdits(from.line)];
      const work = steps.length * from.line.text.length;
      if (work > MOST_FOR_A_STEP || !budget.spend(work)) return mends;
      for (const edits of steps) {
        const text = applyEdits(from.line.text, edits);
        if (seen.has(text)) continue;
        seen.add(text);
        const line = readLine(text, original.start, original.inBrackets);
        const left = flawsOf(line, around);
        const kinds = edits.map(
          ({ start, end, text: sign }) =>
            `${from.line.text.slice(start, end).trim().replace(/^\d+/, '')} ${sign.trim()}`,
        );
        if (left < from.flaws)
          better.push({
            line,
            first: from.first ?? edits[0],
            kinds: [...new Set([...from.kinds, ...kinds])],
            flaws: left,
          });
      }
    }
    const kept = better.sort((a, b) => a.flaws - b.flaws).slice(0, MOST_KEPT);
    mends.push(...kept.filter((mend) => mend.flaws <= kept[0].flaws + (step === 0 ? 1 : 0)));
    open = kept[0]?.flaws === 0 ? [] : kept;
  }
  return mends;
}

function describeInsertion(before: string, sign: string, after: string, mended: string): Wording {
  const key = quoted(/[^\s"'{,]*(?=["']?:?$)/.exec(before)?.[0].replace(/:$/, ''));
  const adding = (message: string, title: string): Wording => ({ id: 'add-sign', message, title });
  if (sign === ':') return adding(t('The key {key} needs a colon after it.', { key }), t('Add the colon'));
  if (sign === '#') return adding(t('A note after a value needs a # before it.'), t('Make it a comment'));
  if (sign === ',') return adding(t('A comma is missing after this entry.'), t('Add the comma'));
  if (sign === '"') return adding(t('A quote is missing around this key.'), t('Add the quote'));
  if (sign !== '') {
    const isWrapped =
      sign in CLOSERS && mended.split(CLOSERS[sign]).length > (before + after).split(CLOSERS[sign]).length;
    return isWrapped
      ? adding(t('Several items on one line need brackets around them.'), t('Add the brackets'))
      : missingSign(sign);
  }
  if (after.startsWith('#'))
    return adding(
      t('A comment needs a space before its #. Without it, YAML reads the comment as part of the value.'),
      t('Add a space before the #'),
    );
  return before.endsWith('-')
    ? adding(
        t('A list item needs a space after its dash. Without it, YAML reads the dash as part of the text.'),
        t('Add a space after the dash'),
      )
    : adding(
        t('A key needs a space after its colon. Without it, YAML reads {key} and its value as one word.', { key }),
        t('Add a space after the colon'),
      );
}

/** The message and title for a mend, which describe only its first step. */
function describe({ text }: Line, { first, line }: Mend): Wording {
  const [old, sign] = [text.slice(first.start, first.end).replaceAll(' ', ''), first.text.trim()];
  if (old === '') return describeInsertion(text.slice(0, first.start), sign, text.slice(first.end), line.text);
  if (old === sign) return describeInsertion(text.slice(0, first.start) + sign, '', '', line.text);
  if (/^[\s\p{Cf}]+$/u.test(old)) return { id: 'plain-spaces', title: t('Use plain spaces') };
  if (sign === '')
    return {
      id: 'drop-sign',
      message: t('This {sign} does not belong here. Remove it.', { sign: old }),
      title: t('Remove the extra {sign}', { sign: old }),
    };
  const facts = { sign: quoted(old), meant: quoted(sign) };
  return {
    id: 'replace-sign',
    message: t('YAML needs {meant} here, not {sign}.', facts),
    title: t('Change {sign} to {meant}', facts),
  };
}

/** The sign that is wrong, or the word or the bracketed value that lacks one. */
function markOf(line: Line, { first }: Mend): Span {
  const edit = shifted(first, line.start);
  if (line.text.slice(first.start, first.end).trim() !== first.text.trim() && edit.start < edit.end)
    return { start: edit.start, end: edit.end };
  const before = line.tokens.filter(({ start }) => start < edit.end);
  const opener = before.findLast(({ text }) => CLOSERS[text] === first.text);
  const { start, end } = before.at(-1) ?? codeSpan(line);
  return first.text in CLOSERS
    ? { start: edit.start, end: codeSpan(line).end }
    : { start: opener?.start ?? start, end: opener ? edit.end : end };
}

function surroundingsIn(lines: readonly Line[]): (index: number) => Surroundings {
  const surplus = surplusClosers(lines);
  return (index) => {
    let next = index + 1;
    while (lines[next]?.role === 'blank' || lines[next]?.role === 'comment') next++;
    return { next: lines[next], surplus };
  };
}

const editOf = (line: Line, mend: Mend): Edit => editBetween(line.text, mend.line.text, line.start);

/** Edits that mend the same slip on other lines, since an author's habit shows on many. */
function sameElsewhere(
  lines: readonly Line[],
  line: Line,
  kinds: readonly string[],
  mendsAt: (line: Line, around: Surroundings) => Mend[],
): Edit[] {
  const signs = kinds.map((kind) => kind.split(' ')[0]);
  const around = surroundingsIn(lines);
  return lines.flatMap((other, index) => {
    if (other.role !== 'code' || other.start === line.start || !signs.some((sign) => other.text.includes(sign)))
      return [];
    if (flawsOf(other, around(index)) === 0) return [];
    const same = mendsAt(other, around(index)).find(
      (mend) => mend.flaws === 0 && mend.kinds.every((kind) => kinds.includes(kind)),
    );
    return same ? [editOf(other, same)] : [];
  });
}

export function* signRepairs({ lines, suspects, allLines, budget }: Scene): Iterable<Repair> {
  const around = surroundingsIn(lines);
  const flaws = new Map(lines.map((line, index) => [line, line.role === 'code' ? flawsOf(line, around(index)) : 0]));
  const count = (line: Line): number => flaws.get(line) ?? 0;
  const nearest = suspects.filter(count);
  const [worst] = nearest.toSorted((a, b) => count(b) - count(a));
  const known = new Map<number, Mend[]>();
  const mendsAt = (line: Line, surroundings: Surroundings): Mend[] => {
    const mends = known.get(line.start) ?? mendsOf(line, surroundings, budget);
    known.set(line.start, mends);
    return mends;
  };
  for (const line of new Set(worst ? [...nearest.slice(0, MOST_LINES), worst] : [])) {
    const mends = mendsAt(line, around(lines.indexOf(line)));
    for (const mend of mends) {
      const repair = {
        span: markOf(line, mend),
        doubt:
          (mend.kinds.length - 1) / 8 +
          (['', '#'].includes(mend.first.text.trim()) && mend.first.end > mend.first.start ? 1 / 4 : 0),
        describe: () => describe(line, mend),
      };
      const edit = editOf(line, mend);
      yield { ...repair, edits: [edit] };
      const isHabit = mend.flaws === 0 && sameElsewhere(lines, line, mend.kinds, mendsAt).length > 0;
      const others = isHabit ? sameElsewhere(allLines(), line, mend.kinds, mendsAt) : [];
      if (others.length > 0) yield { ...repair, edits: [edit, ...others], doubt: repair.doubt + 1 / 16 };
    }
  }
}
