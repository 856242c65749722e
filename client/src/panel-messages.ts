import type {
  MenuItem,
  NewScenario,
  Picture,
  PictureFormat,
  Placement,
  RecordingView,
  RefactoringId,
  Refused,
  RunsAt,
  RunView,
  Section,
} from '../../server/src/lsp/requests';

/** Recorded runs, and the pattern that they are on. */
export interface Runs extends Omit<RunsAt, 'stamp'> {
  readonly placement: Placement;
}

/** What the panel shows: a pattern by its URI, or recorded runs. */
export interface Subject {
  readonly pattern?: string;
  readonly runs?: Runs;
}

/** The patterns that runs can be put on, and the URIs of those between which the user is asked to choose. */
export interface RunBar {
  readonly patterns: readonly { readonly uri: string; readonly name: string }[];
  readonly rivals: readonly string[];
  readonly isReading?: boolean;
}

export type ToPanel =
  | {
      readonly type: 'picture';
      readonly subject: Subject;
      readonly bar?: RunBar;
      readonly picture: Picture;
      readonly fix?: string;
      readonly canRun: boolean;
      readonly sections?: readonly Section[];
      readonly recording?: RecordingView;
      /** A scenario's answers, to be played. */
      readonly play?: readonly string[];
    }
  /** With `stale`, the last picture of this document stays. */
  | {
      readonly type: 'no-picture';
      readonly subject: Subject;
      readonly bar?: RunBar;
      readonly reason: string;
      readonly stale: boolean;
    }
  | { readonly type: 'moved'; readonly from: string; readonly to: string }
  | { readonly type: 'menu'; readonly id: number; readonly menu: { readonly items: readonly MenuItem[] } | Refused }
  | { readonly type: 'cursor'; readonly key: string | undefined }
  | { readonly type: 'run'; readonly id: number; readonly run: RunView | Refused };

/** What needs the text of the pattern that is shown. */
export type PatternAction =
  | { readonly type: 'reveal'; readonly key: string }
  | { readonly type: 'menu'; readonly id: number; readonly key: string }
  | { readonly type: 'refactor'; readonly refactoring: RefactoringId }
  | { readonly type: 'fix' }
  | { readonly type: 'save-scenario'; readonly run: Omit<NewScenario, 'name'> }
  | { readonly type: 'export'; readonly format: PictureFormat }
  | { readonly type: 'run'; readonly id: number; readonly answers: readonly string[] | 'worst' };

export type FromPanel =
  | PatternAction
  | { readonly type: 'ready' }
  | { readonly type: 'choose-pattern'; readonly pattern?: string }
  | { readonly type: 'close-run' };

export interface View {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** What the user has done with the picture of one file. */
export interface FileState {
  /** `whole` after Fit, and undefined while it is the first view. Both adapt to the panel. */
  readonly view?: View | 'whole';
  /** Undefined while the step-through is closed. */
  readonly answers?: readonly string[];
  /** Of a recorded run, how many steps are shown. */
  readonly shown?: number;
}

/** What VS Code keeps for the panel when the window is reloaded. */
export interface PanelState {
  readonly subject?: Subject;
  /** By URI, the latest last. */
  readonly files: Readonly<Record<string, FileState>>;
}
