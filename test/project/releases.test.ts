// What a release offered keeps working, and what it stored still opens.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/src/rules/all-rules';
import { folderWith } from '../support/cli';
import { RELEASES } from '../support/releases';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Wording may change, a real fault may get a new warning, and the clues of `trace` may get better. */
function promised(json) {
  return JSON.parse(JSON.stringify(json), (key, value) =>
    key === 'diagnostics'
      ? expect.arrayContaining(value.map((one) => expect.objectContaining(one)))
      : /^(?:message|related|note|clues)$/.test(key)
        ? undefined
        : value,
  );
}

describe.each(RELEASES)('%s', (release) => {
  const commands = readJson(`${release}/commands.json`);

  test.each(commands)('$args', ({ args, status, json }) => {
    const result = folderWith().run(args, { cwd: `${release}/patterns` });
    expect(result.status).toBe(status);
    if (json) expect(JSON.parse(result.stdout)).toMatchObject(promised(json));
  });

  test("its IR fits today's schema", () => {
    const validate = new Ajv({ strict: false }).compile(readJson('schemas/ir.schema.json'));
    const stored = commands.filter(({ json }) => json?.ir_version);
    expect(stored.map(({ json }) => validate(json))).toEqual(stored.map(() => true));
    expect(stored).not.toEqual([]);
  });

  test('its finding codes, settings and editor commands are all there', () => {
    const { codes, settings, editorCommands } = readJson(`${release}/surface.json`);
    const { configuration, commands: contributed } = readJson('package.json').contributes;
    expect(RULES.map(({ code }) => code)).toEqual(expect.arrayContaining(codes));
    expect(Object.keys(configuration.properties)).toEqual(expect.arrayContaining(settings));
    expect(contributed.map(({ command }) => command)).toEqual(expect.arrayContaining(editorCommands));
  });
});
