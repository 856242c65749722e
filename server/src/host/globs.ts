import { expand } from 'brace-expansion';
import ignore, { type Ignore } from 'ignore';

const MOST_ALTERNATIVES = 1000;

interface Glob {
  readonly isException: boolean;
  readonly takesEveryFile: boolean;
  readonly rules: Ignore;
}

/** Kept, because the globs are matched at every edit and seldom change. */
const compiled = new WeakMap<readonly string[], Glob[]>();

/** Each glob has rules of its own, so that `!` can make an exception inside a folder, which Git does not allow. */
function compile(written: string): Glob {
  const alternatives = expand(written.normalize().replace(/^!/, ''), { max: MOST_ALTERNATIVES });
  return {
    isException: written.startsWith('!'),
    takesEveryFile: written.endsWith('**'),
    rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(
      alternatives.map((glob) => glob.replace(/^\.\//, '/').replace(/^[#!]/, '\\$&')),
    ),
  };
}

/**
 * Whether globs in the style of `.gitignore`, with braces, take a relative path. The last one that matches decides.
 * With `yamlOnly`, a folder stands only for the YAML files in it.
 */
export function isMatched(globs: readonly string[], path: string, yamlOnly: boolean): boolean {
  const all = compiled.get(globs) ?? globs.map(compile);
  compiled.set(globs, all);
  const name = path.normalize();
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  const needsOwnMatch = yamlOnly && folder !== '' && !/\.ya?ml$/.test(name);
  const last = all.findLast(
    ({ rules, takesEveryFile }) => rules.ignores(name) && (!needsOwnMatch || takesEveryFile || !rules.ignores(folder)),
  );
  return last !== undefined && !last.isException;
}
