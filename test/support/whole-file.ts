import { expect } from 'vitest';
import { isCollection, parseDocument, visit } from 'yaml';
import { Ambiguous } from '../../server/src/syntax/value';

function asYaml12(value) {
  if (value instanceof Ambiguous) return value.in12;
  if (Array.isArray(value)) return value.map(asYaml12);
  return typeof value === 'object' && value
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, asYaml12(inner)]))
    : value;
}

const CLOSED = { QUOTE_DOUBLE: /^"(?:[^"\\]|\\.)*"$/s, QUOTE_SINGLE: /^'(?:[^']|'')*'$/ };

/** What the `yaml` package makes of the whole text. */
function readWhole(text) {
  const source = text.replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(source, { merge: true, logLevel: 'error' });
  // The runtime accepts a quoted or bracketed value whose later lines are not indented. The PyYAML tests cover those.
  const isOutdented = /^Missing closing|must be sufficiently indented/.test(document.errors[0]?.message);
  if (document.errors.length > 0) return { isValid: false, isOutdented };
  // The package accepts these, and the runtime does not.
  let isDisputed = document.warnings.some(({ code }) => code === 'TAG_RESOLVE_FAILED');
  // The package drops an empty line after an escaped line break.
  isDisputed ||= /\\\r?\n[ \t]*\r?\n/.test(source);
  visit(document, {
    Scalar(_, { type, range }) {
      isDisputed ||= CLOSED[type]?.test(source.slice(range[0], range[1])) === false;
      // The package and the runtime differ on how block text ends. The PyYAML tests cover that.
      const isLast = !/\S/.test(source.slice(range[1])) && !source.endsWith('\n');
      isDisputed ||=
        type?.startsWith('BLOCK') &&
        (isLast || (/^.[-+]?\d/.test(source.slice(range[0], range[1])) && /^ +\r?$/m.test(source)));
    },
    Pair(_, { key }) {
      isDisputed ||= isCollection(key) || isCollection(key?.resolve?.(document));
      // The package does not check how an empty key with an anchor is indented.
      isDisputed ||= key?.anchor !== undefined && key.source === '';
    },
  });
  if (isDisputed) return { isDisputed };
  try {
    const value = document.toJS({ maxAliasCount: -1 });
    JSON.stringify(value);
    return { isValid: true, value };
  } catch {
    // An undefined or circular alias, or a merge of something other than a map.
    return { isValid: false };
  }
}

/** Valid text must give the same values, and invalid text an error. */
export function expectAgreesWithYaml({ text, value, faults, ambiguousKeys }) {
  const whole = readWhole(text);
  if (whole.isDisputed || ambiguousKeys.length > 0 || (whole.isOutdented && faults.length === 0)) return 'disputed';
  if (!whole.isValid) {
    expect(faults).not.toEqual([]);
    return 'invalid';
  }
  expect(faults).toEqual([]);
  expect(asYaml12(value)).toEqual(whole.value);
  return 'valid';
}
