// Records runs on real LangGraph, with the lines that the manual gives, and reads them back.
import { cpSync, createReadStream } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { simulate } from '../../server/src/graph/run';
import { diagnose } from '../../server/src/trace/diagnosis';
import { readRecording } from '../../server/src/trace/read';
import { replay } from '../../server/src/trace/replay';
import { blocksOf } from '../support/docs';
import { analyse, edit, example } from '../support/engine';
import { forAll } from '../support/random';
import { newFolder, performer, verdict } from './perform';
import { randomAnswers, randomText } from './suite';

const CLUES = {
  misspelt: ['NODE_WROTE_NOTHING evaluate'],
  nested: ['researcher NODE_WROTE_NOTHING evaluate'],
  reducer: ['WRITE_HAD_NO_EFFECT evaluate needs_retry'],
  stuck: ['NO_PROGRESS'],
  same_call: ['REPEATED_TOOL_CALL agent'],
  two_calls: ['REPEATED_TOOL_CALL agent'],
  ends: [],
  cut_short: [],
  edit_and_test: [],
  nested_router: [],
  grows_a_set: [],
  fan_out: [],
};

/** A script that runs the manual's lines for each job, and renames the file that they write. */
const SCRIPTS = {
  mjs: (jobs) =>
    [
      "import { appendFileSync, renameSync, writeFileSync } from 'node:fs';\nimport { prepare } from './graphs.mjs';",
      ...jobs.map(
        (
          { name, saves, lines },
          i,
        ) => `try { const { graph, inputs, config } = prepare('${name}', ${saves}); ${lines.replace(/^import.*/, '')} }
          catch (error) { if (error.name !== 'GraphRecursionError') throw error; }
          renameSync('run.jsonl', '${i}.jsonl');`,
      ),
    ].join('\n'),
  py: (jobs) =>
    [
      'import contextlib, os\nfrom graphs import prepare',
      ...jobs.map(
        ({ name, saves, lines }, i) =>
          `with contextlib.suppress(RecursionError): exec(${JSON.stringify(lines)}, prepare('${name}', ${Number(saves)}))\nos.rename('run.jsonl', '${i}.jsonl')`,
      ),
    ].join('\n'),
};

const read = (path) => readRecording(createReadStream(path));

export function testTraces(language) {
  const { interpreter, extension } = language;
  const { perform } = performer(language);

  describe('trace', () => {
    test('gives faulty graphs their clue and correct ones none, in every form of the stream', async () => {
      const [manual] = blocksOf('docs/runs.md', extension === 'py' ? 'python' : 'js');
      const flat = edit(manual, extension === 'py' ? ', subgraphs=True' : ', subgraphs: true', '');
      const forms = [
        manual,
        flat,
        ...(extension === 'py' ? [edit(manual, 'subgraphs=True', 'subgraphs=True, version="v2"')] : []),
      ];
      const jobs = Object.keys(CLUES).flatMap((name) =>
        forms
          .filter((lines) => lines !== flat || !name.startsWith('nested'))
          .flatMap((lines) => [false, true].map((saves) => ({ name, saves, lines }))),
      );
      const folder = newFolder({ [`record.${extension}`]: SCRIPTS[extension](jobs) });
      cpSync(`test/langgraph/graphs.${extension}`, folder.path(`graphs.${extension}`));
      expect(folder.exec(interpreter, [`record.${extension}`])).toMatchObject({ status: 0, stderr: '' });
      for (const [i, { name }] of jobs.entries()) {
        const { clues, cycles, recording } = diagnose(await read(folder.path(`${i}.jsonl`)));
        const found = clues.map(({ subgraph, code, node, key }) =>
          [...subgraph, code, node, key].filter(Boolean).join(' '),
        );
        expect([
          name,
          found,
          cycles.length,
          recording.notes.filter((note) => !/failed: .*Recursion limit/.test(note)),
        ]).toEqual([name, CLUES[name], 1, []]);
      }
    });

    test("follows generated code through its pattern, with pauses, people's answers and stop rules", async () => {
      const folder = newFolder();
      const jobs = [];
      await forAll(60, (random) => {
        const text = randomText(random, { interrupts: true });
        const given = randomAnswers(random, analyse(text).graph);
        const answers = given.map((answer) => ({
          ...verdict(answer),
          by: random.pick(['handler', 'person', 'person']),
        }));
        jobs.push({
          text,
          given,
          checkpointer: true,
          runs: [{ answers, record: folder.path(`${jobs.length}.jsonl`) }],
        });
      });
      await perform(jobs);
      let byPeople = 0;
      for (const { text, given, runs } of jobs) {
        const { worstCase, graph } = analyse(text);
        const { steps, answers, clue } = replay(worstCase, await read(runs[0].record));
        const path = (some) => some.map(({ vertex }) => vertex.id);
        expect([clue, path(steps), path(simulate(graph, answers).steps)], text).toEqual([
          undefined,
          ...Array(2).fill(path(simulate(graph, given).steps)),
        ]);
        byPeople += steps.filter(({ recorded }) => !recorded).length;
      }
      expect(byPeople).toBeGreaterThan(3);
    });

    test('shows the verdicts of the example, and the first move that another pattern does not allow', async () => {
      const text = example('escalate');
      const folder = newFolder({ 'a.yaml': text, 'b.yaml': edit(text, '      repeats: 2\n', '') });
      const answers = ['No table', 'No column', 'No column'].map((reason) => ({ route: 'red', reason }));
      await perform([{ text, checkpointer: true, runs: [{ answers, record: folder.path('run.jsonl') }] }]);
      const { status, stdout } = folder.run('trace run.jsonl --pattern a.yaml --format json');
      expect([status, JSON.parse(stdout)]).toMatchObject([
        0,
        {
          steps_used: 12,
          worst_case_steps: 15,
          answers: ['red', 'red', 'stuck'],
          verdicts: [{ reason: 'No table' }, {}, { count: 3, stopped: 'repeats' }],
        },
      ]);
      expect(folder.run('trace run.jsonl --pattern b.yaml')).toMatchObject({
        status: 1,
        stdout: expect.stringContaining(
          "OFF_PATTERN: In step 11 the run went from 'verify' to 'ask_person', and the pattern leads to 'patch' there.",
        ),
      });
    });
  });
}
