// Each file's view and answers, kept while another file is shown and over a reload.
import type { FileState, Subject } from '../src/panel-messages';
import { host } from './page';

const MOST_FILES = 50;

export const fileOf = ({ runs, pattern }: Subject = {}): string => runs?.uris[0] ?? pattern ?? '';

/** Makes `subject` the file that `remember` writes to, and returns the state that was saved for it. */
export function recall(subject: Subject): FileState {
  const uri = fileOf(subject);
  const { [uri]: own = {}, ...others } = host.getState()?.files ?? {};
  host.setState({ subject, files: Object.fromEntries([...Object.entries(others), [uri, own]].slice(-MOST_FILES)) });
  return own;
}

export function remember(change: FileState): void {
  const { subject, files = {} } = host.getState() ?? {};
  const uri = fileOf(subject);
  host.setState({ subject, files: { ...files, [uri]: { ...files[uri], ...change } } });
}

export function rememberMove(from: string, to: string): void {
  const { subject, files: { [from]: moved = {}, ...others } = {} } = host.getState() ?? {};
  host.setState({ subject, files: { ...others, [to]: moved } });
}
