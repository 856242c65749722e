import { env, l10n, Uri, type Webview } from 'vscode';

/** The page is fixed: no text of a pattern is ever put into it here. */
export function panelPage(webview: Webview, folder: Uri): string {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join('');
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(folder, name)).toString();
  const messages = JSON.stringify(l10n.bundle ?? {}).replaceAll('<', '\\u003c');
  return `<!DOCTYPE html>
<html lang="${env.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; connect-src ${webview.cspSource}; worker-src blob:; base-uri 'none'; form-action 'none'">
<link rel="stylesheet" nonce="${nonce}" href="${asset('panel.css')}">
<title>${l10n.t('Pattern graph')}</title>
</head>
<body>
<header>
  <strong id="summary"></strong>
  <button id="fix" class="primary" hidden></button>
  <div id="tools" role="toolbar" aria-label="${l10n.t('Graph')}">
    <button id="step-through" aria-pressed="false" disabled>${l10n.t('Step through')}</button>
    <button id="zoom-out" aria-label="${l10n.t('Zoom out')}" title="${l10n.t('Zoom out (-)')}">−</button>
    <button id="zoom-in" aria-label="${l10n.t('Zoom in')}" title="${l10n.t('Zoom in (+)')}">+</button>
    <button id="fit" title="${l10n.t('Fit (0)')}">${l10n.t('Fit')}</button>
    <button id="export-svg" title="${l10n.t('Save as SVG')}">SVG</button>
    <button id="export-mermaid" title="${l10n.t('Copy as Mermaid')}">Mermaid</button>
  </div>
</header>
<div id="run-bar" hidden>
  <label for="run-pattern">${l10n.t('Pattern')}</label>
  <select id="run-pattern"></select>
  <button id="close-run"></button>
  <div id="rivals" role="status" hidden></div>
</div>
<div id="stage">
<main id="viewport" tabindex="0" aria-label="${l10n.t('Graph. Arrow keys pan, plus and minus zoom, 0 fits, Tab moves between elements, Enter shows the source, Shift+F10 opens its menu.')}">
  <p id="notice" role="status" hidden></p>
  <div id="canvas" data-worker="${asset('layout-worker.js')}"></div>
  <button id="more-above" class="more" tabindex="-1" hidden>▲ ${l10n.t('more')}</button>
  <button id="more-below" class="more" tabindex="-1" hidden>▼ ${l10n.t('more')}</button>
  <button id="more-left" class="more" tabindex="-1" hidden>◀ ${l10n.t('more')}</button>
  <button id="more-right" class="more" tabindex="-1" hidden>${l10n.t('more')} ▶</button>
</main>
<aside id="report" tabindex="0" aria-label="${l10n.t('Report')}" hidden></aside>
<div id="menu" role="menu" tabindex="-1" aria-label="${l10n.t('Reshape')}" hidden></div>
<section id="stepper" aria-label="${l10n.t('Step through')}" hidden>
  <div id="question"><span id="prompt" role="status"></span><span id="answers"></span></div>
  <ol id="steps"></ol>
  <div id="recorded-tools" role="toolbar" aria-label="${l10n.t('Run')}" hidden>
    <button id="to-start">${l10n.t('Start')}</button>
    <button id="previous">${l10n.t('Step back')}</button>
    <button id="next" class="primary">${l10n.t('Step forward')}</button>
    <button id="to-end">${l10n.t('End')}</button>
    <button id="save-recorded" aria-describedby="no-scenario">${l10n.t('Save as scenario')}</button>
    <span id="no-scenario" class="muted"></span>
  </div>
  <div id="stepper-tools" role="toolbar" aria-label="${l10n.t('Run')}">
    <button id="back">${l10n.t('Step back')}</button>
    <button id="restart">${l10n.t('Restart')}</button>
    <button id="worst">${l10n.t('Play the worst case')}</button>
    <button id="save-scenario">${l10n.t('Save as scenario')}</button>
  </div>
</section>
</div>
<script id="messages" type="application/json">${messages}</script>
<script nonce="${nonce}" src="${asset('panel.js')}"></script>
</body>
</html>`;
}
