// The library, the command line and the server all get their answers here, so they cannot disagree.
import { t } from '@vscode/l10n';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Analysis } from '../analysis/analysis';
import { capped, reported } from '../analysis/report';
import type { Settings } from '../analysis/settings';
import { InputError } from '../api/errors';
import type { PictureFormat } from '../api/options';
import type { Position, Range, TextEdit } from '../api/results';
import { messageOf } from '../host/errors';
import type { Layouter } from '../output/picture/layout';
import type { Exported } from '../output/picture/picture';
import { type FixAllResult, fixAll } from '../repairs/fix-all';
import { ignoredExtension } from '../rules/checks/ignored-extension';
import type { Finding } from '../rules/rule';
import type { YamlDocument } from '../syntax/document';
import type { Edit } from '../syntax/edits';
import type { Span } from '../syntax/spans';
import * as quantity from '../wording/quantity';
import type { Refusal } from '../wording/refusal';
import { SoundPattern } from './sound-pattern';

/** What a text that has no file is called. */
export const NO_PATH = '<stdin>';

/** One version of a pattern, with its settings and its lines. */
export class PatternFile {
  private reportedFindings: readonly Finding[] | undefined;
  private shownFindings: readonly Finding[] | undefined;

  constructor(
    readonly analysis: Analysis,
    readonly settings: Settings,
    /** Its `uri` is the name that results give the file. */
    readonly text: TextDocument,
  ) {}

  /** Checks the document at once. A check that did not finish throws, as it must not look like one that passed. */
  static checked(path: string, document: YamlDocument, settings: Settings, followsBom: boolean): PatternFile {
    return PatternFile.ofAnalysis(path, new Analysis(document, { limits: settings, followsBom }), settings);
  }

  static ofAnalysis(path: string, analysis: Analysis, settings: Settings): PatternFile {
    const [failure] = analysis.failures;
    if (failure)
      throw new InputError(
        t('cannot check {path}: internal error in the rule {code}: {cause}', {
          path,
          code: failure.code,
          cause: messageOf(failure.error),
        }),
        { cause: failure.error },
      );
    return new PatternFile(analysis, settings, TextDocument.create(path, 'yaml', 0, analysis.document.text));
  }

  /** After ignore comments and the `rules` setting. */
  get reported(): readonly Finding[] {
    this.reportedFindings ??= reported(this.analysis, this.settings.rules);
    return this.reportedFindings;
  }

  /** The reported findings, up to the most that are shown. */
  get findings(): readonly Finding[] {
    this.shownFindings ??= capped(this.reported);
    return this.shownFindings;
  }

  /**
   * What to tell someone who asks for a result: all errors, since ignoring one does not make a run end, and each `x-`
   * key that is not read, which would otherwise change the result without a word.
   */
  get faults(): readonly Finding[] {
    return [...this.analysis.errors, ...this.reported.filter(({ code }) => code === ignoredExtension.code)];
  }

  /** Undefined for a pattern with errors. */
  get sound(): SoundPattern | undefined {
    const { worstCase } = this.analysis;
    return worstCase && new SoundPattern(worstCase);
  }

  /** Why the pattern is not sound. */
  get refusal(): string {
    const { errors, failures } = this.analysis;
    if (errors.length === 0)
      return t('The check {code} failed, so this pattern cannot be vouched for. See the Pattern YAML output.', {
        code: failures[0].code,
      });
    const [{ code, message }] = errors;
    return t('This pattern has {errors}. {code}: {message}', { errors: quantity.errors(errors.length), code, message });
  }

  /** Applies the safe fixes of the reported findings. */
  fixAll(): FixAllResult<Analysis> {
    return fixAll(this.analysis, (version) => reported(version, this.settings.rules));
  }

  /** A pattern with errors is drawn too, if its YAML can be read. */
  async graph(format: PictureFormat, layOut: Layouter): Promise<Exported | Refusal> {
    return (await import('../ide/drawing')).exportPicture(this.analysis, this.reported, format, layOut);
  }

  offset(position: Position): number {
    return this.text.offsetAt(position);
  }

  span({ start, end }: Range): Span {
    return { start: this.offset(start), end: this.offset(end) };
  }

  range({ start, end }: Span): Range {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }

  edits(edits: readonly Edit[]): TextEdit[] {
    return edits.map((edit) => ({ range: this.range(edit), newText: edit.text }));
  }
}
