import type { Picture, PictureFormat, Refused, RunView } from '../../server/src/lsp/requests';

export type ToPanel =
  | {
      readonly type: 'picture';
      readonly uri: string;
      readonly picture: Picture;
      readonly fix?: string;
      readonly canRun: boolean;
    }
  /** With `stale`, the last picture of this document stays. */
  | { readonly type: 'no-picture'; readonly uri: string; readonly reason: string; readonly stale: boolean }
  | { readonly type: 'cursor'; readonly key: string | undefined }
  | { readonly type: 'run'; readonly id: number; readonly run: RunView | Refused };

export type FromPanel =
  | { readonly type: 'ready' }
  | { readonly type: 'reveal'; readonly key: string }
  | { readonly type: 'fix' }
  | { readonly type: 'export'; readonly format: PictureFormat }
  | { readonly type: 'run'; readonly id: number; readonly answers: readonly string[] | 'worst' };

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
}

/** What VS Code keeps for the panel when the window is reloaded. */
export interface PanelState {
  readonly uri?: string;
  /** By URI, the latest last. */
  readonly files: Readonly<Record<string, FileState>>;
}
