// Reads one line by itself with the `yaml` package's lexer, which also makes sense of lines that do not parse.
import { CST, Lexer } from 'yaml';
import type { Span } from './spans';
import { copied } from './strings';

/** `unclosed` is quoted text that its line does not end. `header` is the `|` or `>` of block text. */
export type TokenType =
  | 'dash'
  | 'colon'
  | 'comma'
  | 'opener'
  | 'closer'
  | 'plain'
  | 'quoted'
  | 'unclosed'
  | 'header'
  | 'alias'
  | 'property'
  | 'comment'
  | 'other';

export interface Token extends Span {
  readonly type: TokenType;
  readonly text: string;
}

/** The closing bracket for each opening one. */
export const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}' };

const TYPES: Partial<Record<CST.TokenType, TokenType>> = {
  'seq-item-ind': 'dash',
  'map-value-ind': 'colon',
  comma: 'comma',
  'flow-map-start': 'opener',
  'flow-seq-start': 'opener',
  'flow-map-end': 'closer',
  'flow-seq-end': 'closer',
  'single-quoted-scalar': 'quoted',
  'double-quoted-scalar': 'quoted',
  'block-scalar-header': 'header',
  alias: 'alias',
  anchor: 'property',
  tag: 'property',
  comment: 'comment',
};

/** Put before a line to lex it in flow style. There are several, so that the line's own closers do not end that. */
const OPEN_BRACKETS = '[[[[[[';

/** The lexer runs an unclosed quote to the end of the input, so a closed one stops before the space added here. */
export function isClosed(quoted: string): boolean {
  const [, first] = new Lexer().lex(`${quoted} `);
  return first === quoted;
}

function lex(line: string, inBrackets: boolean): Token[] {
  // The leading space keeps `---` and `%` from being read as a document marker or a directive.
  const prefix = inBrackets ? `${OPEN_BRACKETS} ` : ' ';
  const tokens: Token[] = [];
  let at = -prefix.length;
  let isPlain = false;
  for (const text of new Lexer().lex(prefix + line)) {
    const lexed: CST.TokenType | null | undefined = isPlain ? undefined : CST.tokenType(text);
    isPlain = lexed === 'scalar';
    if (isPlain || lexed === 'doc-mode' || lexed === 'flow-error-end') continue;
    const start = at;
    at += text.length;
    if (start < 0 || lexed === 'space' || text === '') continue;
    let type = lexed === undefined ? 'plain' : ((lexed && TYPES[lexed]) ?? 'other');
    if (type === 'quoted' && at === line.length && !isClosed(text)) type = 'unclosed';
    tokens.push({ type, text, start, end: at });
  }
  return tokens;
}

const LINES_KEPT = 2000;
const LONGEST_KEPT = 200;
/** Tokens by line. The lines around a slip are lexed again at each keystroke, and for each repair that is tried. */
const recent = new Map<string, readonly Token[]>();

/** The tokens of one line, without white space. `offset` is where the line starts in its file. */
export function tokensOf(line: string, offset = 0, inBrackets = false): Token[] {
  const identity = (inBrackets ? '[' : ' ') + line;
  const tokens = recent.get(identity) ?? lex(copied(line), inBrackets);
  if (recent.size >= LINES_KEPT) recent.clear();
  if (line.length <= LONGEST_KEPT) recent.set(identity, tokens);
  return tokens.map(({ type, text, start, end }) => ({ type, text, start: offset + start, end: offset + end }));
}

export function isScalarToken(token: Token | undefined): boolean {
  return token?.type === 'plain' || token?.type === 'quoted' || token?.type === 'unclosed';
}

/** A key or a name as it is written, without its quotes. */
export function nameOf({ type, text }: Token): string {
  return type === 'quoted' ? text.slice(1, -1) : text;
}
