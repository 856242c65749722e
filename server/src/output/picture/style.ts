import { SMALL, TITLE } from './measure';

/** The panel gives the colour variables the editor's theme. */
export const PICTURE_STYLE = `
.pattern text { font-family: ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: ${SMALL.size}px; fill: var(--ink); text-anchor: middle; dominant-baseline: central; white-space: pre; }
.pattern .title { font-size: ${TITLE.size}px; font-weight: 600; }
.pattern .detail { fill: var(--muted); }
.pattern .heading text { text-anchor: start; }
.pattern .paper, .pattern .label { fill: var(--paper); }
.pattern .shape { fill: var(--paper); stroke: var(--line); stroke-width: 1.3; }
.pattern .judge > .shape { stroke: var(--loop-line); stroke-width: 1.8; }
.pattern .finalize > .shape { stroke: var(--ink); stroke-width: 2.5; }
.pattern .stub > .shape { stroke: var(--line); stroke-width: 1.3; }
.pattern .start > .shape { fill: var(--ink); stroke: none; }
.pattern .start > text { fill: var(--paper); }
.pattern .group > .shape { fill-opacity: 0.5; stroke-dasharray: 2 3; }
.pattern .missing > .shape { stroke: var(--error); stroke-dasharray: 4 3; }
.pattern .person { fill: var(--ink); }
.pattern .region > .area { fill: var(--loop-line); fill-opacity: 0.07; stroke: var(--loop-line); stroke-opacity: 0.5; }
.pattern .region > text { fill: var(--loop-line); }
.pattern .unbounded > .area { fill: var(--error); stroke: var(--error); stroke-opacity: 1; stroke-width: 2; stroke-dasharray: 9 4; }
.pattern .unbounded > text { fill: var(--error); font-weight: 600; }
.pattern .arrow { color: var(--line); }
.pattern .arrow.loop { color: var(--loop-line); }
.pattern .line { fill: none; stroke: currentColor; stroke-width: 1.4; }
.pattern .forced > .line { stroke-dasharray: 6 4; }
.pattern .forced > text { fill: var(--muted); }
.pattern .head { fill: currentColor; }
.pattern .reach { fill: none; stroke: transparent; stroke-width: 14; }
.pattern .error, .pattern .arrow.error { color: var(--error); }
.pattern .warning, .pattern .arrow.warning { color: var(--warning); }
.pattern :is(.error, .warning) > :is(.shape, .line) { stroke: currentColor; stroke-width: 2.2; }
.pattern .error > .mark > path { fill: var(--error); }
.pattern .warning > .mark > path { fill: var(--warning); }
.pattern .mark > text { fill: var(--paper); font-weight: 700; }
`;

export const EXPORT_COLOURS = `
.pattern { --paper: #ffffff; --ink: #1f2328; --muted: #59636e; --line: #6e7781; --loop-line: #0b62c4; --error: #c8202f; --warning: #8f6100; }
@media (prefers-color-scheme: dark) {
  .pattern { --paper: #14181d; --ink: #e6edf3; --muted: #a0aab5; --line: #8b949e; --loop-line: #62a8ff; --error: #ff7b72; --warning: #e0b040; }
}
`;
