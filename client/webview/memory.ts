// Each file's view and answers, kept while another file is shown and over a reload.
import type { FileState } from '../src/panel-messages';
import { host } from './page';

const MOST_FILES = 50;

/** Makes this the file that is remembered from now on, and returns how it was left. */
export function recall(uri: string): FileState {
  const { [uri]: own = {}, ...others } = host.getState()?.files ?? {};
  host.setState({ uri, files: Object.fromEntries([...Object.entries(others), [uri, own]].slice(-MOST_FILES)) });
  return own;
}

export function remember(change: FileState): void {
  const { uri, files = {} } = host.getState() ?? {};
  if (uri) host.setState({ uri, files: { ...files, [uri]: { ...files[uri], ...change } } });
}
