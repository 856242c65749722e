// A second extension, which gives the editor a file system in the browser's memory, as github.dev has.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export const MEMORY_FOLDER = 'memory://repository/examples';

const MANIFEST = {
  name: 'memory',
  publisher: 'test',
  version: '1.0.0',
  engines: { vscode: '^1.91.0' },
  browser: './main.js',
  activationEvents: ['onFileSystem:memory'],
  capabilities: { untrustedWorkspaces: { supported: true }, virtualWorkspaces: true },
};

/** Its text becomes the extension, so it may use nothing from this file. */
function activate({ EventEmitter, FileChangeType, FileSystemError, FileType, workspace }, texts) {
  const files = new Map(texts.map(([path, text]) => [path, { bytes: new TextEncoder().encode(text), mtime: 1 }]));
  const changed = new EventEmitter();
  const entries = ({ path }) => {
    const start = path.replace(/\/?$/, '/');
    const below = [...files.keys()].filter((other) => other.startsWith(start));
    const steps = below.map((other) => other.slice(start.length).split('/'));
    return [...new Map(steps.map(([name, more]) => [name, more ? FileType.Directory : FileType.File]))];
  };
  const fileAt = (uri) => {
    if (!files.has(uri.path)) throw FileSystemError.FileNotFound(uri);
    return files.get(uri.path);
  };
  const provider = {
    onDidChangeFile: changed.event,
    watch: () => ({ dispose() {} }),
    stat: (uri) =>
      entries(uri).length > 0
        ? { type: FileType.Directory, ctime: 0, mtime: 0, size: 0 }
        : { type: FileType.File, ctime: 0, mtime: fileAt(uri).mtime, size: fileAt(uri).bytes.length },
    readDirectory: entries,
    createDirectory() {},
    delete: ({ path }) => void files.delete(path),
    rename(from) {
      throw FileSystemError.NoPermissions(from);
    },
    readFile: (uri) => fileAt(uri).bytes,
    writeFile(uri, bytes) {
      const type = files.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
      files.set(uri.path, { bytes, mtime: Date.now() });
      changed.fire([{ type, uri }]);
    },
  };
  workspace.registerFileSystemProvider('memory', provider, { isCaseSensitive: true });
}

/** The file system starts with the files of `folder`. */
export function addMemoryFileSystem(extensions, folder) {
  const texts = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [`/examples/${relative(folder, path)}`, readFileSync(path, 'utf8')]);
  const home = join(extensions, 'test.memory-1.0.0');
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'package.json'), JSON.stringify(MANIFEST));
  writeFileSync(
    join(home, 'main.js'),
    `exports.activate = () => (${activate})(require('vscode'), ${JSON.stringify(texts)});`,
  );
}
