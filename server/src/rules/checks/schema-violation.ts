import { t } from '@vscode/l10n';
import { testedRoutes } from '../../graph/graph';
import { nearest } from '../../model/nearest';
import { combiningMerge, FINALIZE, typeForMerge, unusedName } from '../../model/pattern';
import { allows, allowsNumbers, type Schema, schemaAt } from '../../model/schema';
import type { YamlDocument } from '../../syntax/document';
import { locate, resolve } from '../../syntax/locate';
import { atSource, remove, set } from '../../syntax/patch/change';
import { child, isMap, type Path, type Value, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import { descriptionOf, expectation } from '../../wording/schema';
import { sentences } from '../../wording/sentences';
import { suggestion } from '../../wording/suggestion';
import { automatic, fix, preferred, renameTo } from '../fix-builders';
import { intendedKey } from '../misplaced-keys';
import { asWritten, key, value } from '../place';
import type { Fix, Problem, Rule, RuleContext } from '../rule';

export const schemaViolation: Rule = {
  code: 'SCHEMA_VIOLATION',
  severity: 'error',
  manual: () => ({
    what: t('A required key is missing, or a value has the wrong type or is out of range.'),
    why: t('The runtime refuses the file or fails on the value in mid-run.'),
    fix: t('Add the key or correct the value. Fix-all unquotes numbers.'),
    example: `
-version: "1"
+version: 1`,
  }),
  *check(context) {
    const { pattern, document } = context;
    for (const issue of pattern.issues) {
      const { path } = issue;
      if (issue.kind === 'bad-value') {
        yield badValue(document, path, valueAt(path.length === 0 ? document.value : pattern.data, path), issue.keyword);
      } else if (issue.kind === 'missing-key' && !pattern.isInDamagedText(issue.key)) {
        const missing = [...path, issue.key];
        const schema = schemaAt(missing);
        const purpose =
          schema &&
          descriptionOf(schema)
            .replace(/(?<=\.) .*/, '')
            .replaceAll('`', '');
        yield {
          at: asWritten(key(path)),
          message: sentences(
            t('{place} needs the key {key}.', { place: nameOf(path), key: quoted(issue.key) }),
            purpose,
          ),
          fixes: () => [addKey(context, missing)],
        };
      }
    }
  },
};

/** The subject of a sentence about this place. */
function nameOf(path: Path): string {
  if (path.length === 0) return t('A pattern');
  if (typeof path.at(-1) === 'string') return quoted(String(path.at(-1)));
  if (path.length > 2) return t('Each item of {key}', { key: quoted(String(path.at(-2))) });
  return path[0] === 'nodes' ? t('A node') : path[0] === 'edges' ? t('An edge') : t('A parallel group');
}

function mismatch(path: Path, schema: Schema, found: Value | undefined): string {
  if (path.length === 0 && found === null)
    return t('The file holds no pattern yet. Start from a template, with New Pattern or pattern-yaml new.');
  const facts = { place: nameOf(path), expected: expectation(schema) };
  if (found === null || found === '') return t('{place} must be {expected}, but it is empty.', facts);
  if (typeof found === 'string')
    return t('{place} must be {expected}, but it is the text {found}.', { ...facts, found: quoted(found) });
  if (Array.isArray(found)) return t('{place} must be {expected}, but it is a list.', facts);
  if (typeof found === 'object') return t('{place} must be {expected}, but it is a map.', facts);
  return t('{place} must be {expected}, but it is {found}.', { ...facts, found: String(found) });
}

function badValue(document: YamlDocument, path: Path, found: Value | undefined, keyword: string): Problem {
  const schema = schemaAt(path) ?? { description: '' };
  const at = asWritten(value(path));
  if (keyword === 'uniqueItems') {
    return {
      at,
      message: t('The route {route} is listed twice. Remove one.', { route: quoted(String(found)) }),
      fixes: () => [fix(t('Remove this one'), remove(path))],
    };
  }
  if (keyword === 'minItems' || keyword === 'maxItems') {
    const facts = {
      place: nameOf(path),
      least: schema.minItems ?? 0,
      most: schema.maxItems ?? 0,
      count: Array.isArray(found) ? found.length : 0,
    };
    return {
      at,
      message: schema.maxItems
        ? t('{place} must have {least} to {most} items, and has {count}.', facts)
        : t('{place} must have at least one item, and has {count}.', facts),
    };
  }
  const meant = typeof found === 'string' && schema.enum ? nearest(found, schema.enum.map(String)) : undefined;
  const advice =
    typeof found === 'string' &&
    (/^\w+:\S/.test(found) ? t('A key needs a space after its colon.') : suggestion(found, meant));
  return {
    at,
    message: sentences(mismatch(path, schema, found), advice),
    fixes: () => corrections(document, path, schema, found, meant),
  };
}

function corrections(
  document: YamlDocument,
  path: Path,
  schema: Schema,
  found: Value | undefined,
  meant: string | undefined,
): Fix[] {
  const offer = (wanted: Value, title = t('Change to {value}', { value: String(wanted) })): Fix =>
    fix(title, set(path, wanted));
  if (schema.enum) {
    const near = schema.enum.find((allowed) => String(allowed) === (meant ?? found));
    return near === undefined ? schema.enum.map((allowed) => offer(allowed)) : [preferred(offer(near))];
  }
  if (allowsNumbers(schema)) {
    const number = typeof found === 'string' && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(found) ? Number(found) : found;
    if (typeof number !== 'number' || !Number.isFinite(number)) return [];
    const rounded = allows(schema, 'integer') ? Math.round(number) : number;
    const allowed = Math.min(Math.max(rounded, schema.minimum ?? rounded), schema.maximum ?? Number.POSITIVE_INFINITY);
    return [allowed === number ? automatic(offer(allowed, t('Unquote the number'))) : offer(allowed)];
  }
  if (allows(schema, 'string')) {
    if (typeof found !== 'number' && typeof found !== 'boolean') return [];
    const { start, end } = resolve(document, locate(document, path).node);
    return [preferred(fix(t('Quote it'), atSource(set(path, document.text.slice(start, end)))))];
  }
  if (allows(schema, 'boolean'))
    return /^(?:true|false)$/i.test(String(found)) ? [preferred(offer(/^t/i.test(String(found))))] : [];
  return typeof found === 'string' && found !== '' && allows(schema.items, 'string') && !schema.maxItems
    ? [offer([found], t('Make it a list'))]
    : [];
}

function addKey(context: RuleContext, path: Path): Fix | undefined {
  const wanted = String(path.at(-1));
  const parent = path.slice(0, -1);
  const map = valueAt(context.pattern.data, parent);
  const slip = Object.keys(isMap(map) ? map : {}).find(
    (written) => !schemaAt([...parent, written]) && intendedKey(context, [...parent, written]) === wanted,
  );
  if (slip) return preferred(renameTo([...parent, slip], wanted));
  const start = startingValue(context, path, map);
  return start === undefined
    ? undefined
    : preferred(
        fix(t('Add {key}', { key: quoted(wanted) }), set(path, start, wanted === 'finalize' ? undefined : 'nodes')),
      );
}

/** Undefined where any value would be a guess at the graph. */
function startingValue({ pattern, graph }: RuleContext, path: Path, map: Value | undefined): Value | undefined {
  const routes = (): string[] => testedRoutes(graph.vertexOfNode[Number(path[1])]);
  switch (path.at(-1)) {
    case 'id':
      return unusedName(
        path.length === 1 ? 'my_pattern' : path[0] === 'nodes' ? 'step' : 'group',
        (id) => graph.nodeIndex.has(id) || pattern.groups.some((group) => group.id === id),
      );
    case 'version':
      return 1;
    case 'category':
      return 'general';
    case 'description':
      return 'What this workflow is for';
    case 'nodes':
      return [{ id: 'draft', kind: 'llm' }];
    case 'finalize':
      return {
        artifact: pattern.nodes.findLast((node) => node.artifacts.length > 0)?.artifacts[0].name ?? 'output.md',
      };
    case 'kind':
      return child(map, 'judge') === undefined ? 'llm' : 'judge';
    case 'judge':
      return { schema: 'evaluator_v1', route_values: routes() };
    case 'route_values':
      return routes();
    case 'to':
      return FINALIZE;
    case 'type':
      return typeForMerge(String(child(map, 'merge'))) ?? 'string';
    case 'merge':
      return combiningMerge(String(child(map, 'type'))) ?? 'last_write';
    default:
      return undefined;
  }
}
