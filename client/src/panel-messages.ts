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
