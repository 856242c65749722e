// What an unknown key stands for: a key of ours under another spelling or word, or in another place.
import { t } from '@vscode/l10n';
import { nearestKey } from '../../model/nearest';
import { isOtherKeyFor } from '../../model/other-words';
import { FINALIZE } from '../../model/pattern';
import { allows, allowsNumbers, type Schema, schemaAt } from '../../model/schema';
import { remove, set } from '../../syntax/patch/change';
import { child, isMap, type Path, type Value, valueAt } from '../../syntax/value';
import { quoted } from '../../wording/names';
import type { Fix, RuleContext } from '../rule';
import { fix, likely, renameTo } from './builders';

type Context = Pick<RuleContext, 'pattern' | 'graph'>;

export function isSpeltLikeLimit(key: string): boolean {
  return (
    /^(?:defaults\.)?max[\s_-]?iter(?:s|ations?)?$/i.test(key) || nearestKey(key, ['max_iterations']) !== undefined
  );
}

/** Whether a value is of the kind that a place takes. An empty value fits any known place. */
export function fits(schema: Schema | undefined, value: Value | undefined): boolean {
  if (!schema || value === null || value === undefined) return schema !== undefined;
  if (schema.enum) return schema.enum.some((allowed) => allowed === value);
  if (typeof value === 'number') return allowsNumbers(schema);
  return allows(schema, Array.isArray(value) ? 'array' : typeof value);
}

/** Whether the value alone shows that it belongs at `path`. A condition never does: `unless` is not `when`. */
function isTelling({ graph }: Context, path: Path, value: Value | undefined): boolean {
  const key = path.at(-1);
  if (Array.isArray(value)) {
    const required = schemaAt([...path, 0])?.required;
    const hasShape = (item: Value): boolean => required?.every((part) => child(item, part) !== undefined) === true;
    return value.length > 0 && (key === 'route_values' || value.every(hasShape));
  }
  if (typeof value !== 'string') return false;
  if (key === 'id') return path[0] === 'nodes' && graph.unknownNames.some(({ name }) => name === value);
  if (key === 'from' || key === 'to' || key === 'join') return graph.nodeIndex.has(value) || value === FINALIZE;
  return schemaAt(path)?.enum !== undefined && schemaAt(path.slice(0, -1))?.required?.includes(String(key)) === true;
}

/** The known key that an unknown one probably means, if the map does not have that one too. */
export function intendedKey(context: Context, path: Path): string | undefined {
  const parent = path.slice(0, -1);
  const map = valueAt(context.pattern.data, parent);
  const written = String(path.at(-1));
  const value = child(map, written);
  const absent = Object.keys(schemaAt(parent)?.properties ?? {}).filter((known) => child(map, known) === undefined);
  // A key that lost its colon has its value in it, which a rename would drop.
  if (
    value === null &&
    absent.some((known) => written.startsWith(known) && /^[\s:=]/.test(written.slice(known.length)))
  )
    return undefined;
  if (absent.includes('max_iterations') && isSpeltLikeLimit(written)) return 'max_iterations';
  const fitting = absent.filter((known) => fits(schemaAt([...parent, known]), value));
  const telling = fitting.filter((known) => isTelling(context, [...parent, known], value));
  const near = nearestKey(written, fitting);
  return (
    fitting.find((known) => isOtherKeyFor(known, written)) ??
    (near === 'max_iterations' ? undefined : near) ??
    (telling.length === 1 ? telling[0] : undefined)
  );
}

/** The one free place, a level in or out, at which the language has this key. `runner.mode` is read as a path. */
export function intendedPlace({ pattern }: Context, path: Path): Path | undefined {
  const parent = path.slice(0, -1);
  const written = String(path.at(-1));
  const inner = Object.keys(schemaAt(parent)?.properties ?? {}).map((key) => [...parent, key, written]);
  const outer = typeof parent.at(-1) === 'string' ? [[...parent.slice(0, -1), written]] : [];
  // Try a split at each dot, since a tool's name, such as `web.search`, has a dot of its own.
  const words = written.split('.');
  const dotted = words.slice(1).map((_, i) => [...parent, ...words.slice(0, i + 1), words.slice(i + 1).join('.')]);
  const value = valueAt(pattern.data, path);
  const places = [...dotted, ...inner, ...outer].filter((place) => {
    const [map, schema] = [valueAt(pattern.data, place.slice(0, -1)) ?? {}, schemaAt(place.slice(0, -1))];
    const isFree = isMap(map) && child(map, String(place.at(-1))) === undefined;
    return (
      isFree &&
      (schema?.properties !== undefined || dotted.includes(place)) &&
      value !== null &&
      fits(schemaAt(place), value)
    );
  });
  return places.length === 1 ? places[0] : undefined;
}

/** Moves the key, and those beside it that belong with it. */
function moveTo(context: Context, path: Path, place: Path): Fix {
  const { data, issues } = context.pattern;
  const parentOf = (inner: Path): string => inner.slice(0, -1).join();
  const changes = issues.flatMap(({ kind, path: other }) => {
    const home = kind === 'unknown-key' && parentOf(other) === parentOf(path) && intendedPlace(context, other);
    return home && parentOf(home) === parentOf(place) ? [set(home, valueAt(data, other) ?? null), remove(other)] : [];
  });
  const keys = place.slice(place.findLastIndex((step) => typeof step === 'number') + 1);
  return fix('move-key', t('Move it to {place}', { place: quoted(keys.join('.')) }), ...changes);
}

/** The fix that makes an unknown key the known one that it stands for. */
export function keyFix(context: Context, path: Path): Fix | undefined {
  const place = intendedPlace(context, path);
  if (place) return likely(moveTo(context, path, place));
  const meant = intendedKey(context, path);
  return meant === undefined ? undefined : likely(renameTo(path, meant));
}
