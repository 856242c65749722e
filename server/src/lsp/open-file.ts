import type { TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { URI } from 'vscode-uri';
import { Analysis } from '../analysis/analysis';
import { DEFAULT_SETTINGS } from '../analysis/settings';
import { type ConfigFinder, type SettingsSource, settingsFor } from '../host/config';
import { parseIfPattern, type Selection, selectionOf } from '../host/source-file';
import { locationOf } from '../host/uris';
import { PatternFile } from '../library/pattern-file';
import { looksLikeDraft } from '../model/recognise';
import { parseDocument } from '../syntax/document';
import { isBlank } from '../syntax/lines';

/** The check goes on for this long before it looks for a request again. One rule is never interrupted. */
const SLICE_MS = 0.5;

/** Any open document. Its text is not parsed until someone asks. */
export class OpenFile {
  readonly location: URI | undefined;
  /** The nearest settings file, as last read. */
  config: SettingsSource | undefined;
  /** Pending until the first search for the settings file has ended. */
  firstSearch: Promise<unknown> | undefined;
  private searches = 0;
  /** Searches can end out of order, and the one that began last counts. */
  private lastAdopted = 0;
  private analysis: Analysis | undefined;
  private current: { pattern: PatternFile | undefined } | undefined;
  private selection: Selection | undefined;

  constructor(
    public text: TextDocument,
    private readonly editorSettings: (file: URI | undefined) => SettingsSource[],
  ) {
    this.location = locationOf(text.uri);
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

  /** Looks for the settings file again, and tells whether it has changed. */
  searchConfig(finder: ConfigFinder): Promise<boolean> {
    const search = this.adoptConfig(finder, ++this.searches);
    if (this.searches === 1)
      this.firstSearch = search.finally(() => {
        this.firstSearch = undefined;
      });
    return search;
  }

  /** Undefined for any other YAML. */
  get pattern(): PatternFile | undefined {
    this.current ??= { pattern: this.read() };
    return this.current.pattern;
  }

  /** For completion alone: a text that is not a pattern yet, but is empty or starts like one. */
  get draft(): PatternFile | undefined {
    const text = this.text.getText();
    const isDraft = !this.pattern && this.selection === 'by-content' && (isBlank(text) || looksLikeDraft(text));
    return isDraft ? new PatternFile(new Analysis(parseDocument(text)), DEFAULT_SETTINGS, this.text) : undefined;
  }

  /** Goes on with the check for a short while. True once the findings are known. */
  checkForASlice(): boolean {
    const end = performance.now() + SLICE_MS;
    const analysis = this.pattern?.analysis;
    do if (!analysis?.advance()) return true;
    while (performance.now() < end);
    return false;
  }

  /** The file as it is now, once its settings are known. An edit that comes meanwhile must not move a request's position. */
  async withSettings(): Promise<OpenFile> {
    if (!this.firstSearch) return this;
    const { uri, languageId, version } = this.text;
    const text = this.text.getText();
    await this.firstSearch;
    if (this.text.version === version) return this;
    const earlier = new OpenFile(TextDocument.create(uri, languageId, version, text), this.editorSettings);
    earlier.config = this.config;
    return earlier;
  }

  private async adoptConfig(finder: ConfigFinder, search: number): Promise<boolean> {
    const config = this.location && (await finder.configFor(this.location));
    const identity = (source?: SettingsSource): string =>
      JSON.stringify([source?.folder?.path, source?.settings, source?.fault]);
    if (search < this.lastAdopted) return false;
    this.lastAdopted = search;
    if (identity(config) === identity(this.config)) return false;
    this.config = config;
    this.invalidate();
    return true;
  }

  private read(): PatternFile | undefined {
    const { location } = this;
    const fileSettings = settingsFor(location, [...this.editorSettings(location), this.config]);
    const { settings } = fileSettings;
    const selection = selectionOf(location?.path ?? this.text.uri, fileSettings, true);
    // A file that was a pattern only by a setting must now show by its content that it is one.
    const previous = selection === this.selection ? this.analysis : undefined;
    const document = parseIfPattern(this.text.getText(), selection, previous?.document);
    this.selection = selection;
    this.analysis = document && new Analysis(document, { limits: settings, previous });
    return this.analysis && new PatternFile(this.analysis, settings, this.text);
  }
}
