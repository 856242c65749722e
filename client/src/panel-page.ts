import { randomBytes } from 'node:crypto';
import { Uri, type Webview } from 'vscode';

/** The page is fixed: no text of a pattern is ever put into it here. */
export function panelPage(webview: Webview, folder: Uri): string {
  const nonce = randomBytes(16).toString('hex');
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(folder, name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<link rel="stylesheet" nonce="${nonce}" href="${asset('panel.css')}">
<title>Pattern graph</title>
</head>
<body>
<header>
  <strong id="summary"></strong>
  <button id="fix" class="primary" hidden></button>
  <div id="tools" role="toolbar" aria-label="Graph">
    <button id="step-through" aria-pressed="false">Step through</button>
    <button id="zoom-out" aria-label="Zoom out" title="Zoom out (-)">−</button>
    <button id="zoom-in" aria-label="Zoom in" title="Zoom in (+)">+</button>
    <button id="fit" title="Fit (0)">Fit</button>
    <button id="export-svg" title="Save as SVG">SVG</button>
    <button id="export-mermaid" title="Copy as Mermaid">Mermaid</button>
  </div>
</header>
<p id="notice" role="status" hidden></p>
<main id="viewport" tabindex="0" aria-label="Graph. Arrow keys pan, plus and minus zoom, 0 fits, Tab moves between elements, Enter shows the source."><div id="canvas"></div></main>
<section id="stepper" aria-label="Step through" hidden>
  <div id="question"><span id="prompt" role="status"></span><span id="answers"></span></div>
  <ol id="steps"></ol>
  <div role="toolbar" aria-label="Run">
    <button id="back">Step back</button>
    <button id="restart">Restart</button>
    <button id="worst">Play the worst case</button>
  </div>
</section>
<script nonce="${nonce}" src="${asset('panel.js')}"></script>
</body>
</html>`;
}
