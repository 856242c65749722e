// Writes data as YAML in a random mix of styles. It shares no code with the product's printer.
const isCollection = (value) => typeof value === 'object' && value !== null;
const isPlainSafe = (text) => /^[\p{L}][\p{L}\p{N}📝_. =<>-]*$/u.test(text) && !/^(?:true|no|off)$/.test(text);

export function randomStyle(random, data, { anchors = true, needlessQuotes = true } = {}) {
  const lineBreak = random.pick(['\n', '\n', '\r\n']);
  if (random.chance(0.1)) return JSON.stringify(data, undefined, random.pick([0, 2, 4])).replaceAll('\n', lineBreak);
  const indent = random.pick([2, 2, 3, 4]);
  const listIndent = random.pick([0, indent]);
  const dash = random.pick(['- ', '- ', '-   ']);
  const flowChance = random.pick([0, 0.3, 0.9]);
  const anchorChance = anchors ? random.pick([0, 0, 0.5]) : 0;
  const anchored = new Map();
  const comment = () => (random.chance(0.1) ? '  # note' : '');
  const pad = (count) => ' '.repeat(count);

  const scalar = (value) => {
    if (typeof value !== 'string') return String(value);
    if (isPlainSafe(value) && (!needlessQuotes || random.chance(0.7))) return value;
    return needlessQuotes && !value.includes('\n') && random.chance(0.3)
      ? `'${value.replaceAll("'", "''")}'`
      : JSON.stringify(value);
  };
  /** An alias if the value was anchored before; else, perhaps, an anchor for it. */
  const share = (value) => {
    const identity = JSON.stringify(value);
    if (anchored.has(identity)) return { alias: `*${anchored.get(identity)}` };
    if (value === null || identity.length > 60 || !random.chance(anchorChance)) return { anchor: '' };
    anchored.set(identity, `a${anchored.size}`);
    return { anchor: `&${anchored.get(identity)} ` };
  };
  const flow = (value, column, anchor) => {
    if (!isCollection(value)) return anchor + scalar(value);
    const inner = (item) => {
      const shared = share(item);
      return shared.alias ?? flow(item, column + indent, shared.anchor);
    };
    const members = Array.isArray(value)
      ? value.map(inner)
      : Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`);
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    if (members.length === 0 || random.chance(0.8)) return anchor + open + members.join(', ') + close;
    const lines = members.map(
      (member, i) =>
        `\n${pad(column + indent)}${member}${i < members.length - 1 || random.chance(0.3) ? ',' : ''}${comment()}`,
    );
    return `${anchor}${open}${lines.join('')}\n${pad(column + 1)}${close}`;
  };
  const staysOnLine = (value) => !isCollection(value) || Object.keys(value).length === 0 || random.chance(flowChance);
  const entry = (key, value, column) => {
    const { alias, anchor } = share(value);
    if (alias) return `${key}: ${alias}${comment()}`;
    if (value === null) return `${key}:${comment()}`;
    if (key === 'when' && !anchor && random.chance(0.1))
      return `${key}: >-\n${pad(column + indent)}${value.replace(' == ', ` ==\n${pad(column + indent)}`)}`;
    if (key === 'description' && value.endsWith('\n'))
      return `${key}: ${anchor}|\n${value.trimEnd().replace(/^/gm, pad(column + indent))}`;
    if (staysOnLine(value)) return `${key}: ${flow(value, column, anchor)}${comment()}`;
    const inner = column + (Array.isArray(value) ? listIndent : indent);
    return `${`${key}: ${anchor}`.trimEnd()}${comment()}\n${pad(inner)}${block(value, inner)}`;
  };
  const item = (value, column) => {
    const { alias, anchor } = share(value);
    if (alias || staysOnLine(value)) return dash + (alias ?? flow(value, column + dash.length, anchor)) + comment();
    return dash + (anchor && `${anchor.trim()}\n${pad(column + dash.length)}`) + block(value, column + dash.length);
  };
  const block = (value, column) => {
    const members = Array.isArray(value)
      ? value.map((inner) => item(inner, column))
      : Object.entries(value).map(([key, inner]) => entry(key, inner, column));
    return members.reduce(
      (text, member) =>
        `${text}\n${random.pick(['', '', '', '', '', '\n', `${pad(column)}# aside\n`])}${pad(column)}${member}`,
    );
  };
  return (
    random.pick(['', '', '---\n', '# 머리말 📝\n']) +
    block(data, 0) +
    random.pick(['\n', '\n', '', '\n...\n'])
  ).replaceAll('\n', lineBreak);
}

const PIECES = [
  ' ',
  '  ',
  '\n',
  '\n',
  '\r\n',
  '\r',
  '\t',
  '- ',
  ': ',
  ':',
  ',',
  '"',
  "'",
  '#',
  ' #',
  '[',
  ']',
  '{',
  '}',
  '|',
  '>',
  '|+\n',
  '? ',
  '&a0 ',
  '*a0',
  '<<: ',
  '---\n',
  '...\n',
  '!!str ',
  '%',
  '\\',
  'x',
  'nodes:',
  'k: v\n',
  '한',
  '📝',
  '010',
  'yes',
  '~',
];

/** What a person, or a cat, might do to the text. */
export function randomEdit(random, text) {
  const anywhere = random.below(text.length + 1);
  const start = random.chance(0.35) ? text.lastIndexOf('\n', anywhere) + 1 : anywhere;
  const removed = random.pick([0, 0, 0, 1, 1, 2, random.below(40), text.indexOf('\n', start) + 1 - start]);
  const from = random.below(text.length);
  const inserted = random.pick([
    '',
    random.pick(PIECES),
    random.pick(PIECES),
    random.pick(PIECES) + random.pick(PIECES),
    text.slice(from, from + random.below(60)),
  ]);
  return { start, end: Math.min(text.length, start + Math.max(0, removed)), text: inserted };
}
