// Keeps an export off every pattern, and off the exports of other patterns.
import { URI, Utils } from 'vscode-uri';
import { Analysis } from '../analysis/analysis';
import { ConfigFinder, settingsFor } from '../host/config';
import { decode } from '../host/encoding';
import { holdsPattern, isExport } from '../host/overwrite';
import { exportNames } from '../output/formats';
import { parseDocument } from '../syntax/document';
import { MAX_BYTES } from '../syntax/limits';
import type { Requests } from './requests';
import type { Workspace } from './workspace';

const YAML_NAME = /(?:\.pattern)?\.ya?ml$/i;

const stemOf = (file: URI): string => Utils.basename(file).replace(YAML_NAME, '');
/** Some file systems ignore case and the form of a letter. */
const folded = (name: string): string => name.normalize().toLowerCase();

/** Empty if there is no such file. A huge one is not read. */
async function textOn({ session: { files } }: Workspace, file: URI): Promise<string> {
  const status = await files.stat(file);
  return !status || status.isFolder || status.size > 8 * MAX_BYTES ? '' : decode(await files.read(file)).text;
}

/** The text of the pattern in a file's buffer, or else of the one that is saved in it. */
export async function patternIn(workspace: Workspace, file: URI): Promise<string | undefined> {
  const { files, settings } = workspace.session;
  const buffer = (await workspace.file(file.toString()))?.pattern?.text.getText();
  if (buffer && !isExport(buffer)) return buffer;
  const sources = [...settings.sourcesFor(file), await new ConfigFinder(files).configFor(file)];
  const saved = await textOn(workspace, file);
  return holdsPattern(file.path, saved, settingsFor(file, sources)) ? saved : undefined;
}

/**
 * Patterns of one folder can have the same usual name for an export, as `a-b.yaml` and `a_b.yaml` have in Python.
 * It stays with the one whose export is there already, or else with the first. The others get a number.
 */
export async function exportName(
  workspace: Workspace,
  { uri, folder: written, name }: Requests['patternYaml/exportName']['params'],
): Promise<string> {
  const [own, folder] = [URI.parse(uri), URI.parse(written)];
  const nameFor = (stem: string): string => exportNames(stem)[exportNames(stemOf(own)).indexOf(name)] ?? stem;
  const entries = await workspace.session.files.list(folder).catch(() => []);
  const neighbours = entries
    .flatMap((entry) => (!entry.isFolder && YAML_NAME.test(entry.name) ? entry.name : []))
    .sort()
    .map((file) => Utils.joinPath(folder, file));
  const isOwn = (file: URI): boolean => file.toString() === own.toString();
  const usualName = (file: URI): string => folded(nameFor(stemOf(file)));
  const alike = neighbours.filter((file) => usualName(file) === folded(name));
  if (alike.every(isOwn)) return name;

  const earlier = await textOn(workspace, Utils.joinPath(folder, name)).catch(() => '');
  const rivals: { file: URI; madeIt: boolean }[] = [];
  for (const file of alike.some(isOwn) ? alike : [...alike, own]) {
    const text = await patternIn(workspace, file).catch(() => undefined);
    const id = text && new Analysis(parseDocument(text)).pattern.id;
    if (text) rivals.push({ file, madeIt: earlier.includes(JSON.stringify(id)) });
  }
  const place = rivals.sort((a, b) => Number(b.madeIt) - Number(a.madeIt)).findIndex(({ file }) => isOwn(file));

  const taken = new Set(neighbours.map(usualName));
  const free = [name];
  for (let count = 2; free.length <= place; count++) {
    const numbered = nameFor(`${stemOf(own)}_${count}`);
    if (!taken.has(folded(numbered))) free.push(numbered);
  }
  return free[free.length - 1];
}
