// Opens the server's links to the manual as rendered pages. VS Code shows a link to a Markdown file as source text.
import { commands, type Disposable, MarkdownString, Uri } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

const OPEN_PAGE = '_patternYaml.openPage';
const PAGE = /(?<=\/)(?:docs|dist\/findings)(?:\/\w+)?\/[\w-]+\.md$/;
/** A hover that quotes an author's text never ends with it. */
const LINK_AT_END = /(?<=\]\(<)[^<>]+(?=>\)$)/;

function rendered(link: Uri): Uri {
  return Uri.from({ scheme: 'command', path: OPEN_PAGE, query: JSON.stringify([link.path.match(PAGE)?.[0]]) });
}

export const MANUAL_LINKS: Middleware = {
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    for (const part of hover?.contents ?? []) {
      if (!(part instanceof MarkdownString) || !LINK_AT_END.test(part.value)) continue;
      part.value = part.value.replace(LINK_AT_END, (link) => rendered(Uri.parse(link)).toString());
      part.isTrusted = { enabledCommands: [OPEN_PAGE] };
    }
    return hover;
  },
  handleDiagnostics(uri, diagnostics, next) {
    for (const { code } of diagnostics) if (typeof code === 'object') code.target = rendered(code.target);
    next(uri, diagnostics);
  },
};

export function serveManual(extension: Uri): Disposable {
  return commands.registerCommand(OPEN_PAGE, async (path: unknown) => {
    if (`/${path}`.match(PAGE)?.[0] !== path) return;
    const page = Uri.joinPath(extension, String(path));
    // The built-in Markdown extension can be switched off.
    await commands
      .executeCommand('markdown.showPreview', page)
      .then(undefined, () => commands.executeCommand('vscode.open', page));
  });
}
