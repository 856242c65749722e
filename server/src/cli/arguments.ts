import { parseArgs } from 'node:util';
import { nearest } from '../model/nearest';
import { listed } from '../model/wording';
import { hint } from '../rules/hints';
import { Failure } from './failure';

/** A flag, an option that takes any text, or one with fixed choices, the first of which is the default. */
type OptionSpec = 'flag' | 'text' | readonly string[];

type Values<S> = {
  [K in keyof S]: S[K] extends 'flag' ? boolean : S[K] extends readonly (infer C)[] ? C : string | undefined;
};

export function readArguments<const S extends Record<string, OptionSpec>>(
  args: string[],
  spec: S,
): { options: Values<S>; paths: string[] } {
  const types = Object.entries(spec).map(
    ([name, kind]) => [name, { type: kind === 'flag' ? 'boolean' : 'string' }] as const,
  );
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });
  const options: Record<string, string | boolean | undefined> = {};
  for (const [name, kind] of Object.entries(spec))
    options[name] = kind === 'flag' ? false : kind === 'text' ? undefined : kind[0];

  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    const kind = Object.hasOwn(spec, name) ? spec[name] : undefined;
    if (!kind)
      throw new Failure(
        `unknown option ${rawName}.${
          hint(
            rawName,
            nearest(
              rawName,
              Object.keys(spec).map((known) => `--${known}`),
            ),
          ) || ' See --help.'
        }`,
      );
    if (kind === 'flag' && value !== undefined) throw new Failure(`${rawName} takes no value.`);
    if (kind !== 'flag' && (value === undefined || (!inlineValue && value.startsWith('--'))))
      throw new Failure(`${rawName} needs a value.`);
    if (typeof kind !== 'string' && !kind.includes(value ?? ''))
      throw new Failure(`${rawName} must be ${listed(kind, 'or')}, not '${value}'.`);
    options[name] = value ?? true;
  }
  return { options: options as Values<S>, paths: positionals };
}

export function onlyFile(command: string, paths: readonly string[]): string {
  if (paths.length !== 1) throw new Failure(`${command} takes one FILE, and got ${paths.length}. See --help.`);
  return paths[0];
}
