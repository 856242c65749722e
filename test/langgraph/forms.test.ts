import { expect, test } from 'vitest';
import { compile, InputError, runtime } from '../../server/src/library';
import { BOUNDED } from '../support/engine';
import { testForms } from './forms';
import { JAVASCRIPT, newFolder } from './perform';

testForms(JAVASCRIPT, './pattern_runtime.mjs');

test.each(['langgraph-js', 'langgraph-ts', 'langgraph-py'])(
  'the command line writes and checks what the library gives, for %s',
  async (target) => {
    const folder = newFolder({ 'p.yaml': BOUNDED });
    const check = () => folder.run(`runtime --target ${target} --out shared --check`).status;
    expect(check()).toBe(1);
    folder.run(`runtime --target ${target} --out shared`);
    expect([check(), folder.read('shared')]).toEqual([0, await runtime({ target })]);
    folder.write('shared', 'older');
    expect(check()).toBe(1);
    expect(folder.run(`compile p.yaml --target ${target} --runtime shared`).stdout).toBe(
      await compile(BOUNDED, { target, runtime: 'shared' }),
    );
  },
);

test.each([
  ['compile p.yaml --runtime shared', 'The IR imports no runtime'],
  ['compile p.yaml --target langgraph-js --runtime=', 'must be the name of a module'],
  ['compile p.yaml --target langgraph-py --runtime ./shared.py', 'not the name of a Python module'],
  ['runtime', 'needs --target'],
  ['runtime --target ir', 'Allowed choices'],
  ['runtime --target langgraph-js --check', '--check needs --out'],
  ['runtime --target langgraph-js --out p.yaml', 'would be lost'],
])('%s is wrong usage', (args, message) => {
  expect(newFolder({ 'p.yaml': BOUNDED }).run(args)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test("a module's name cannot become code", async () => {
  const python = (name) => compile(BOUNDED, { target: 'langgraph-py', runtime: name });
  for (const name of ['shared', '.shared', '..flows.shared', '공용'])
    expect(await python(name)).toContain(`from ${name} import (`);
  for (const name of ['a b', 'a\n', 'a;b', 'a-b', 'a..b', 'a.', '1a', 'a.class', 'shared.py', '', 1, null])
    await expect(python(name)).rejects.toThrow(InputError);
  await expect(runtime()).rejects.toThrow('needs a target');
  await expect(runtime({ target: 'ir' })).rejects.toThrow(InputError);

  const target = 'langgraph-js';
  const folder = newFolder({
    'a";$&.mjs': await runtime({ target }),
    'graph.mjs': await compile(BOUNDED, { target, runtime: './a";$&.mjs' }),
  });
  expect(folder.exec(process.execPath, ['graph.mjs'])).toEqual({ status: 0, stdout: '', stderr: '' });
});
