// What a picture shows, as plain data. The panel receives it as JSON; SVG and Mermaid are drawn from it.

/** The findings on an element. */
export interface Mark {
  readonly severity: 'error' | 'warning';
  readonly messages: readonly string[];
}

export interface Box {
  readonly key: string;
  readonly kind: 'start' | 'llm' | 'judge' | 'group' | 'finalize' | 'missing';
  readonly title: string;
  /** Short lines under the title. */
  readonly details: readonly string[];
  /** A person is asked here. */
  readonly human?: boolean;
  readonly branches?: readonly Box[];
  /** A small copy of `finalize`, near the arrow that ends in it. */
  readonly stub?: boolean;
  /** The key of the loop that the box is in. */
  readonly loop?: string;
  readonly mark?: Mark;
}

export interface Arrow {
  readonly key: string;
  readonly kind: 'plain' | 'loop' | 'forced';
  readonly from: string;
  readonly to: string;
  /** The conditions of the edges that the arrow stands for. */
  readonly labels: readonly string[];
  readonly mark?: Mark;
}

export interface Region {
  readonly key: string;
  readonly bounded: boolean;
  readonly caption: string;
}

export interface Picture {
  readonly title: string;
  readonly summary: string;
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
  readonly loops: readonly Region[];
}

export interface Exported {
  readonly text: string;
  /** Why another program may refuse to draw `text`. */
  readonly warning?: string;
}
