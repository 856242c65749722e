import { refactoringsOf, subjectAt } from '../../server/src/ide/refactor';
import { applyEdits } from '../../server/src/syntax/edits';
import { atCursor } from './engine';

/** The refactorings at `‸`, each with its `reason` or the text `after` it, where `‸` marks the new name. */
export function refactoringsAt(marked, only?) {
  const { text, offset, analysis } = atCursor(marked);
  const subject = subjectAt(analysis, offset);
  const offers = subject ? refactoringsOf(analysis, subject, (name) => name === (only ?? name)) : [];
  return offers.map(({ name, title, refusal, edits, newName }) => {
    const after = edits && applyEdits(text, edits);
    return {
      name,
      title,
      reason: refusal,
      after: newName ? `${after.slice(0, newName)}‸${after.slice(newName)}` : after,
    };
  });
}
