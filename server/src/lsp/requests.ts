// The protocol's additions, as types only: this file is all that the extension imports from the server.

import type { Position, Range, TextEdit } from 'vscode-languageserver';
import type { PictureFormat, Target } from '../api/options';
import type { FileStatus, FolderEntry } from '../host/files';
import type { NewScenario } from '../ide/scenarios';
import type { RunView, StepView } from '../ide/stepping';
import type { Template } from '../ide/templates';
import type { ExplanationFormat } from '../output/formats';
import type { Exported, Picture } from '../output/picture/picture';
import type { Subject } from '../refactorings/refactoring';
import type { Section } from '../trace/sections';
import type { RecordingView, Shown } from '../trace/view';
import type { Placed, Placement } from '../trace/view-placement';

export type { NewScenario, Picture, PictureFormat, Placement, RecordingView, RunView, Section, StepView, Target };

/** Why there is no answer. For a pattern with errors, `range` is the first one. */
export interface Refused {
  readonly refusal: string;
  readonly range?: Range;
}

export interface Rendered {
  readonly text: string;
}

export interface GraphView {
  readonly picture: Picture;
  /** The text behind each element of the picture, by the element's key. */
  readonly sources: Readonly<Record<string, readonly Range[]>>;
  /** What bounds the loops, if they are unbounded. Its edits are for `version` of the text. */
  readonly fix?: { readonly title: string; readonly edits: TextEdit[] };
  readonly version: number;
  readonly canRun: boolean;
}

export type RecordedGraphView = GraphView & Shown;

export type NoPicture = Refused & { readonly tooLarge?: boolean };

export interface RunsAt {
  /** One recording or, with `areMany`, recordings and folders of them. */
  readonly uris: readonly string[];
  readonly areMany: boolean;
  /** From `patternYaml/stampRuns`. The files are read again when it is another. */
  readonly stamp: string;
}

export interface RunsView extends Placed {
  /** The candidates that are patterns. */
  readonly patterns: readonly string[];
  readonly view: RecordedGraphView | NoPicture;
}

export interface Addition {
  /** For `version` of the text. */
  readonly edits: TextEdit[];
  readonly version: number;
  readonly note?: string;
}

/** Names one refactoring of one version of a text. It is also the `data` of a code action. */
export interface RefactoringId {
  readonly uri: string;
  readonly version: number;
  readonly name: string;
  readonly subject: Subject;
}

export interface MenuItem {
  readonly title: string;
  readonly id: RefactoringId;
  /** Why it cannot be chosen. */
  readonly reason?: string;
}

export interface Reshaping {
  readonly edits: TextEdit[];
  /** Where the new name stands after the edits. */
  readonly newName?: Position;
}

export interface TargetChoice {
  readonly target: Target;
  readonly label: string;
  readonly description: string;
  readonly fileName: string;
}

type About<T = unknown> = { readonly uri: string } & T;

export interface Requests {
  'patternYaml/checkWorkspace': { params: object; result: Rendered };
  'patternYaml/compile': { params: About<{ target: Target }>; result: Rendered | Refused };
  'patternYaml/explain': { params: About<{ format: ExplanationFormat }>; result: Rendered | Refused };
  'patternYaml/exportGraph': { params: About<{ format: PictureFormat }>; result: Exported | Refused };
  'patternYaml/graph': { params: About; result: GraphView | NoPicture };
  /** A text that changes when one of the recordings does. */
  'patternYaml/stampRuns': { params: Pick<RunsAt, 'uris'>; result: string };
  /** `candidates` are open documents. The server keeps what it has read until other runs are shown, or these are closed. */
  'patternYaml/showRuns': {
    params: { at: RunsAt; placement: Placement; candidates: readonly string[] };
    result: RunsView;
  };
  /** Also ends a reading that is under way. */
  'patternYaml/closeRuns': { params: object; result: null };
  /** Adds the given scenario or, without one, enough to cover the pattern. */
  'patternYaml/addScenarios': {
    params: About<{ scenario?: NewScenario }>;
    result: Addition | Refused;
  };
  /** The refactorings of the nodes or edges that start there, in `version` of the text. */
  'patternYaml/refactorings': {
    params: About<{ version: number; starts: readonly Position[] }>;
    result: { readonly items: readonly MenuItem[] } | Refused;
  };
  'patternYaml/refactor': { params: RefactoringId; result: Reshaping | Refused };
  'patternYaml/run': { params: About<{ answers: readonly string[] | 'worst' }>; result: RunView | Refused };
  'patternYaml/targets': { params: { stem: string }; result: readonly TargetChoice[] };
  /** The name to offer in `folder` for an export whose usual name is `name`. */
  'patternYaml/exportName': { params: About<{ folder: string; name: string }>; result: string };
  /** Whether writing to a file would destroy a pattern. The file need not be open. */
  'patternYaml/holdsPattern': { params: About; result: boolean };
  'patternYaml/templates': { params: object; result: readonly Template[] };
}

export interface Notifications {
  /** Sent after each check of a document, and when it stops being a pattern. */
  'patternYaml/checked': { uri: string; isPattern: boolean };
  /** Sent now and then while recordings take long to read. Many are counted. */
  'patternYaml/readingRuns': { done?: number; total?: number };
}

/** What the server asks the extension about `{ uri }`. The answer is `{ value }` with this type, or `{ fault }`. */
export interface FileRequests {
  'patternYaml/stat': FileStatus;
  /** The bytes, in Base64. */
  'patternYaml/read': string;
  'patternYaml/list': FolderEntry[];
}

export interface InitializationOptions {
  /** The client has the `patternYaml.*` commands, wants the notifications above, and answers `FileRequests`. */
  readonly extension?: boolean;
  /** For a server in a worker: the URL of the extension's folder, with a final slash. */
  readonly home?: string;
  readonly settings?: unknown;
}
