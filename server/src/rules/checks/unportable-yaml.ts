import { t } from '@vscode/l10n';
import { parseCondition } from '../../model/condition';
import { allOccurrences } from '../../model/occurrences';
import type { YamlDocument } from '../../syntax/document';
import { type Edit, replacement } from '../../syntax/edits';
import { BOM } from '../../syntax/lines';
import { aliasesOf, anchorSpan, anchorsOf, locate, resolve } from '../../syntax/locate';
import type { YamlNode } from '../../syntax/node';
import { doubleQuoted } from '../../syntax/quoting';
import { toNfc } from '../../syntax/scalars';
import type { Span } from '../../syntax/spans';
import { findUnportableInHeader, type Unportable } from '../../syntax/unportable';
import { codePoint, quoted } from '../../wording/names';
import { automatic } from '../fixes/builders';
import type { Problem, Rule, RuleContext } from '../rule';

const MOST_RELATED = 50;

export const unportableYaml: Rule = {
  code: 'UNPORTABLE_YAML',
  severity: 'warning',
  mayFixAutomatically: true,
  manual: () => ({
    what: t("The text is valid YAML 1.2, and the runtime's parser refuses it or reads something else."),
    why: t(
      'We assume that the runtime reads with PyYAML. That takes no tab outside quotes and block text, no `?` in unquoted text inside `{ }` or `[ ]`, no bare `=` or `<<` as a value, no key that is empty, very long or split over lines, and no anchor name that is used twice or has other than ASCII letters, digits, `-` and `_`. It breaks lines at U+0085, U+2028 and U+2029, takes a BOM that is not first for text, reads `!!int 010` as 8 and `! 5` as a number, keeps the halves of an escaped emoji apart, and tells composed letters from decomposed ones.',
    ),
    fix: t('Fix-all rewrites the spot so that both read the same, and keeps the data that `compile` shows.'),
    example: `
 nodes:
-  - {id: write, kind: llm, system_append: Is it short?}
+  - {id: write, kind: llm, system_append: "Is it short?"}`,
  }),
  *check(context) {
    const { text } = context.document;
    const spots = unportableSpots(context);
    // A file that is laid out with tabs has one cause, however many lines it has.
    const tabs = spots.filter(({ cause }) => cause === 'tab');
    if (tabs.length > 0) {
      yield {
        ...problem(tabs[0], describe(tabs[0], text), () => tabs.flatMap(({ edits }) => edits)),
        related: tabs
          .slice(1, MOST_RELATED)
          .map(({ start, end }) => ({ at: { span: { start, end } }, message: t('Another tab') })),
      };
    }
    for (const spot of spots)
      if (spot.cause !== 'tab') yield problem(spot, describe(spot, text), () => [...spot.edits]);
    yield* anchorNames(context.document);
    yield* mixedForms(context);
  },
};

interface Wording {
  readonly message: string;
  readonly title: string;
}

function problem({ start, end }: Span, { message, title }: Wording, restyle: () => Edit[]): Problem {
  return { at: { span: { start, end } }, message, fixes: () => [automatic({ id: 'make-portable', title, restyle })] };
}

function unportableSpots({ document: { text, unportable, layout }, followsBom }: RuleContext): Unportable[] {
  const header = { start: text[0] === BOM && !followsBom ? 1 : 0, end: layout.starts[0] };
  return [...findUnportableInHeader(text, header), ...unportable];
}

function describe({ cause, start, end, edits }: Unportable, text: string): Wording {
  const written = text.slice(start, end);
  switch (cause) {
    case 'tab':
      return {
        message: t('The runtime refuses a file with a tab outside quotes and block text. Use spaces.'),
        title: t('Replace tabs with spaces'),
      };
    case 'tab-in-text':
      return { message: t('The runtime refuses a tab in unquoted text. Quote the text.'), title: t('Quote the text') };
    case 'flow-indicator':
      return {
        message: t(
          'Inside braces or brackets, the runtime does not take this {character} for part of the text. Quote the text.',
          { character: quoted(written) },
        ),
        title: t('Quote the text'),
      };
    case 'reserved-value':
      return {
        message: t('The runtime refuses a bare {text} as a value. Quote it.', { text: written }),
        title: t('Quote the text'),
      };
    case 'line-separator':
      return {
        message: t(
          'The runtime takes the invisible character {character} for a line break, so it refuses the file or reads other text. Write it as an escape, or remove it.',
          { character: codePoint(written) },
        ),
        title: t('Replace the invisible line break'),
      };
    case 'bom':
      return {
        message: t(
          'This invisible byte order mark is not first in the file, so the runtime takes it for text. Remove it.',
        ),
        title: t('Remove the byte order mark'),
      };
    case 'control':
      return {
        message: t('The runtime refuses a control character, even in a comment. Remove it.'),
        title: t('Remove the control character'),
      };
    case 'surrogate-pair':
      return {
        message: t('The runtime reads {text} as two broken halves of a character. Write the character itself.', {
          text: written,
        }),
        title: t('Write the character itself'),
      };
    case 'tagged-number':
      return {
        message: t(
          'Because of its leading zero, the runtime reads {text} as an octal number or refuses it, while YAML 1.2 reads a decimal one. Write {number} if that is what you mean.',
          { text: written, number: edits[0].text },
        ),
        title: t('Write the number in decimal'),
      };
    case 'bare-tag':
      return {
        message: t('The tag ! makes this value text in YAML 1.2, but not for the runtime. Use !!str.'),
        title: t('Change the tag to !!str'),
      };
    case 'tag-without-space':
      return {
        message: t(
          'The runtime takes this character for part of the tag before it, and refuses the file. Write the empty value as "".',
        ),
        title: t('Write ""'),
      };
    case 'empty-key':
      return { message: t('The runtime refuses a colon without a key before it. Write a key.'), title: t('Write ""') };
    case 'long-key':
      return {
        message: t('The runtime refuses a key of more than 1024 characters, unless ? stands before it.'),
        title: t('Put ? before the key'),
      };
    case 'split-key':
      return {
        message: t('The runtime refuses a key that is not on one line with its colon. Join the lines.'),
        title: t('Put the key and its colon on one line'),
      };
  }
}

function* anchorNames(document: YamlDocument): Iterable<Problem> {
  const { text } = document;
  if (!text.includes('&')) return;
  const anchors = anchorsOf(document);
  let serial = 1;
  for (const [name = '', nodes] of anchors) {
    const isAllowed = /^[\w-]+$/.test(name);
    for (const node of isAllowed ? nodes.slice(1) : nodes) {
      const stem = name.replace(/[^\w-]+/g, '_').replace(/^_+|_+$/g, '') || 'anchor';
      // The number only grows, so no two new names are the same.
      do serial++;
      while (anchors.has(`${stem}_${serial}`));
      const fresh = `${stem}_${serial}`;
      const span = anchorSpan(document, node);
      const message = isAllowed
        ? t('The runtime refuses a file in which the anchor {name} is defined twice. Rename this one.', {
            name: quoted(name),
          })
        : t('The runtime refuses the anchor {name}: a name can have only ASCII letters, digits, - and _. Rename it.', {
            name: quoted(name),
          });
      yield problem(span, { message, title: t('Rename the anchor to {name}', { name: quoted(fresh) }) }, () => [
        replacement(span, `&${fresh}`),
        ...aliasesOf(document, node).map((alias) => replacement(alias, `*${fresh}`)),
      ]);
    }
  }
}

function* mixedForms({ document, pattern }: RuleContext): Iterable<Problem> {
  if (!document.hasDecomposedText) return;
  const names = new Map<string, { name: string; forms: Set<string>; decomposed: Map<number, YamlNode> }>();
  for (const { kind, name, owner, path, isKey } of allOccurrences(pattern)) {
    const { node, key } = locate(document, path);
    const scalar = resolve(document, isKey && key ? key : node);
    const written = scalar.tree.kind === 'scalar' ? scalar.tree.decomposed : undefined;
    const condition = written && path.at(-1) === 'when' ? parseCondition(written) : undefined;
    const form = condition?.type === 'route' ? condition.route : (written ?? name);
    const identity = JSON.stringify([kind, owner, name]);
    const uses = names.get(identity) ?? { name, forms: new Set(), decomposed: new Map() };
    names.set(identity, uses);
    uses.forms.add(form);
    if (form !== name) uses.decomposed.set(scalar.start, scalar);
  }
  for (const { name, forms, decomposed } of names.values()) {
    if (forms.size < 2) continue;
    const scalars = [...decomposed.values()];
    const message = t(
      'The letters of {name} are decomposed here and composed elsewhere. They look alike, but the runtime takes them for two names. Compose them.',
      { name: quoted(name) },
    );
    yield problem(scalars[0], { message, title: t('Compose the letters') }, () =>
      scalars.map((scalar) => {
        const written = document.text.slice(scalar.start, scalar.end);
        return replacement(scalar, written.includes('\\u') ? doubleQuoted(scalar.name ?? '') : toNfc(written));
      }),
    );
  }
}
