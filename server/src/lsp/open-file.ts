import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Position, Range, TextDocumentContentChangeEvent, TextEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Analysis } from '../analysis/analysis';
import { capped, reported } from '../analysis/report';
import type { Settings } from '../analysis/settings';
import { DEFAULT_SETTINGS } from '../analysis/settings';
import { nearestConfig, type SettingsSource, settingsFor } from '../host/config';
import { rangeOf, spanOfRange } from '../host/positions';
import type { Selection } from '../host/source-file';
import { parseIfPattern, selectionOf } from '../host/source-file';
import { looksLikeDraft } from '../model/recognise';
import type { Finding } from '../rules/rule';
import { parseDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import { isBlank } from '../syntax/lines';
import type { Span } from '../syntax/spans';

export function pathOfUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    // An untitled or remote document has no path, and so no settings file.
    return undefined;
  }
}

/** One version of an open pattern. */
export class OpenPattern {
  private shown: readonly Finding[] | undefined;

  constructor(
    readonly text: TextDocument,
    readonly analysis: Analysis,
    readonly settings: Settings,
  ) {}

  get findings(): readonly Finding[] {
    this.shown ??= capped(reported(this.analysis, this.settings.rules));
    return this.shown;
  }

  offset(position: Position): number {
    return this.text.offsetAt(position);
  }

  span(range: Range): Span {
    return spanOfRange(this.text, range);
  }

  range(span: Span): Range {
    return rangeOf(this.text, span);
  }

  edits(edits: readonly Edit[]): TextEdit[] {
    return edits.map((edit) => ({ range: this.range(edit), newText: edit.text }));
  }
}

/** Any open document. Nothing is read until someone asks. */
export class OpenFile {
  readonly path: string | undefined;
  /** What is wrong with the settings file, as last read. */
  configFault: string | undefined;
  private analysis: Analysis | undefined;
  private current: { pattern: OpenPattern | undefined } | undefined;
  private selection: Selection | undefined;

  constructor(
    public text: TextDocument,
    private readonly editorSettings: (path: string | undefined) => SettingsSource[],
  ) {
    this.path = pathOfUri(text.uri);
  }

  change(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    for (const change of changes) {
      const start = 'range' in change ? this.text.offsetAt(change.range.start) : 0;
      const mayJoinLineBreak = change.text.endsWith('\r') || this.text.getText()[start - 1] === '\r';
      const text = TextDocument.update(this.text, [change], version);
      // The library's line table goes wrong when an edit brings a CR and an LF together.
      this.text = mayJoinLineBreak ? TextDocument.create(text.uri, text.languageId, version, text.getText()) : text;
    }
    this.invalidate();
  }

  invalidate(): void {
    this.current = undefined;
  }

  /** Undefined for any other YAML. */
  get pattern(): OpenPattern | undefined {
    this.current ??= { pattern: this.read() };
    return this.current.pattern;
  }

  /** For completion alone: a text that is not a pattern yet, but is empty or starts like one. */
  get draft(): OpenPattern | undefined {
    const text = this.text.getText();
    const isDraft = !this.pattern && this.selection === 'by-content' && (isBlank(text) || looksLikeDraft(text));
    return isDraft ? new OpenPattern(this.text, new Analysis(parseDocument(text)), DEFAULT_SETTINGS) : undefined;
  }

  private read(): OpenPattern | undefined {
    const { path } = this;
    // Read afresh each time, so that a change applies also in editors that do not watch files.
    const config = path === undefined ? undefined : nearestConfig(dirname(path));
    const fileSettings = settingsFor(path, [...this.editorSettings(path), config]);
    const { settings } = fileSettings;
    this.configFault = config?.fault;
    const selection = selectionOf(this.text.uri, fileSettings, true);
    // A file that was a pattern only by a setting must now show by its content that it is one.
    const previous = selection === this.selection ? this.analysis : undefined;
    const document = parseIfPattern(this.text.getText(), selection, previous?.document);
    this.selection = selection;
    this.analysis = document && new Analysis(document, { limits: settings, previous });
    return this.analysis && new OpenPattern(this.text, this.analysis, settings);
  }
}
