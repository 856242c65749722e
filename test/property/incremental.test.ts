import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { randomPattern, withSlips } from '../support/generate';
import { startServer } from '../support/lsp';
import { forAll } from '../support/random';
import { randomEdit, randomStyle } from '../support/styles';

const SEVERITIES = [undefined, 'error', 'warning', 'info'];

/** No editor puts a cursor inside a CRLF or a surrogate pair. */
const isWhole = (text, offset) => !/^(?:\r\n|[\uD800-\uDBFF].)$/s.test(text.slice(Math.max(0, offset - 1), offset + 1));

test('after any run of edits, the editor reports what the command line reports on the saved file', async () => {
  const server = await startServer();
  const folder = folderWith();
  const inEditor = {};
  let serial = 0;
  await forAll(120, async (random) => {
    const name = `${serial++}.pattern.yaml`;
    const file = server.open(
      randomStyle(random, withSlips(random, randomPattern(random))),
      pathToFileURL(folder.path(name)).href,
    );
    for (let left = random.below(6); left > 0; left--) {
      const edit = randomEdit(random, file.text());
      if (isWhole(file.text(), edit.start) && isWhole(file.text(), edit.end) && edit.text.isWellFormed())
        file.change(edit);
      if (random.chance(0.6)) await file.diagnostics();
    }
    inEditor[name] = (await file.diagnostics()).map(({ code, severity, message, range }) => ({
      code,
      severity: SEVERITIES[severity],
      message,
      range,
    }));
    folder.write(name, file.text());
    file.close();
  });
  const { files } = JSON.parse(folder.run('validate --format json').stdout);
  expect(
    Object.fromEntries(
      files.map(({ path, diagnostics }) => [path, diagnostics.map(({ related: _, fixes: _fixes, ...rest }) => rest)]),
    ),
  ).toEqual(inEditor);
});
