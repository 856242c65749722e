// Decides whether a file is a pattern, for the editor and the command line alike.
import { isSomethingElse, looksLikePattern } from '../model/recognise';
import { parseDocument, type YamlDocument } from '../syntax/document';
import type { FileSettings } from './config';

/** What a file's name and the settings say about whether it is a pattern. */
export type Selection = 'always' | 'never' | 'by-content';

/** `isYaml` is for a text that is known to be YAML whatever its name. */
export function selectionOf(name: string, { included, excluded }: FileSettings, isYaml: boolean): Selection {
  if (excluded) return 'never';
  if (included || /\.pattern\.ya?ml$/i.test(name)) return 'always';
  // A compiled IR has the same keys as a pattern, so JSON is never recognised by its content.
  return isYaml || /\.ya?ml$/i.test(name) ? 'by-content' : 'never';
}

/** The parsed text if it is a pattern. One that was a pattern before an edit stays one while it is half typed. */
export function parseIfPattern(text: string, selection: Selection, before?: YamlDocument): YamlDocument | undefined {
  if (selection === 'never') return undefined;
  let document = before?.text === text ? before : undefined;
  const parse = (): YamlDocument => {
    document ??= parseDocument(text, before);
    return document;
  };
  const isPattern =
    selection === 'always' || (before !== undefined && !isSomethingElse(parse())) || looksLikePattern(text, parse);
  return isPattern ? parse() : undefined;
}
