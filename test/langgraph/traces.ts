// Records runs on real LangGraph, with the lines that the manual gives, and reads them back.
import { cpSync, createReadStream, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { traceData } from '../../server/src/trace/data';
import { diagnose } from '../../server/src/trace/diagnosis';
import { readRecording } from '../../server/src/trace/read';
import { blocksOf } from '../support/docs';
import { edit, example, sketch } from '../support/engine';
import { newFolder, performer } from './perform';

const CLUES = {
  misspelt: ['NODE_WROTE_NOTHING evaluate'],
  nested: ['researcher NODE_WROTE_NOTHING evaluate'],
  reducer: ['WRITE_HAD_NO_EFFECT evaluate needs_retry'],
  stuck: ['NO_PROGRESS'],
  own_input: [],
  with_task: [],
  same_call: ['REPEATED_TOOL_CALL agent'],
  two_calls: ['REPEATED_TOOL_CALL agent'],
  ends: [],
  cut_short: [],
  edit_and_test: [],
  nested_router: [],
  grows_a_set: [],
  fan_out: [],
};

const STOPS = {
  ends: { assessment: 'ended', outcome: 'finished', tokens: null },
  functional: { assessment: 'ended', outcome: 'finished', cycles: [{ subgraph: ['count'], rounds: 12 }] },
  spends: { assessment: 'ended', outcome: 'finished', tokens: 21 },
  own_input: { assessment: 'progressing', outcome: 'cut_off', cycles: [{ unchanged: ['needs_retry'] }] },
  nested: { assessment: 'stuck', outcome: 'cut_off' },
  fails: {
    outcome: 'failed',
    stopped_at: 'evaluate',
    summary: expect.stringContaining('The model is down'),
    clues: [],
  },
  asks: { outcome: 'paused', stopped_at: 'evaluate' },
  nested_asks: { outcome: 'paused', stopped_at: 'evaluate' },
  waits: { outcome: 'paused', summary: expect.stringContaining("paused before 'evaluate'") },
  nested_waits: { outcome: 'paused', summary: expect.stringContaining("paused before 'researcher / evaluate'") },
};

/** A script that runs a job's lines, again for each of its resumes, and renames the file that they write. */
const SCRIPTS = {
  mjs: (jobs) =>
    [
      "import { appendFileSync, renameSync, writeFileSync } from 'node:fs';",
      "import { Command } from '@langchain/langgraph';\nimport { prepare } from './graphs.mjs';",
      ...jobs.map(
        ({ name, saves, lines, isRaw, resumes = [] }, i) => `try {
            const { graph, inputs: first, config } = prepare('${name}', ${saves}, ${!isRaw});
            for (const inputs of [first, ...${JSON.stringify(resumes)}.map((resume) => new Command({ resume }))]) {
              ${lines.replace(/^import.*/, '')}
            }
          } catch (error) { if (!['GraphRecursionError', 'RangeError'].includes(error.name)) throw error; }
          renameSync('run.jsonl', '${i}.jsonl');`,
      ),
    ].join('\n'),
  py: (jobs) =>
    [
      'import contextlib, os\nfrom langgraph.types import Command\nfrom graphs import prepare',
      ...jobs.flatMap(({ name, saves, lines, isRaw, resumes = [] }, i) => [
        `given = prepare('${name}', ${Number(saves)}, ${Number(!isRaw)})`,
        `for inputs in [given['inputs'], *(Command(resume=resume) for resume in ${JSON.stringify(resumes)})]:`,
        `    with contextlib.suppress(RecursionError): exec(${JSON.stringify(lines)}, {**given, 'inputs': inputs})`,
        `os.rename('run.jsonl', '${i}.jsonl')`,
      ]),
    ].join('\n'),
};

/** The manual's recipes. Python's second block takes the place of the first one's loop. */
function recipesOf(extension) {
  const [lines, asyncLoop] = blocksOf('docs/runs.md', extension === 'py' ? 'python' : 'js');
  if (extension !== 'py') return [lines];
  const main = `import asyncio\nasync def main():\n${asyncLoop.replace(/^(?=.)/gm, '    ')}asyncio.run(main())`;
  return [lines, lines.slice(0, lines.lastIndexOf('\nwith ') + 1) + main];
}

/** Each writes the events as they come, as the recipes of earlier releases did. */
function rawFormsOf(extension) {
  const [lines] = recipesOf(extension);
  if (extension !== 'py')
    return [', subgraphs: true', ''].map(
      (options) => `${lines.slice(0, lines.indexOf('function record'))}
        for await (const event of await graph.stream(inputs, { ...config, streamMode: 'debug'${options} }))
          appendFileSync('run.jsonl', JSON.stringify(event, plain) + '\\n');`,
    );
  return [', subgraphs=True', '', ', subgraphs=True, version="v2"'].map(
    (options) => `${lines.slice(0, lines.indexOf('def record'))}with open("run.jsonl", "a") as file:
    for event in graph.stream(inputs, config, stream_mode="debug"${options}):
        print(json.dumps(event, default=plain, skipkeys=True), file=file)`,
  );
}

const read = (path) => readRecording(createReadStream(path));

export function testTraces(language) {
  const { interpreter, extension } = language;
  const { perform } = performer(language);

  /** The folder has `N.jsonl` for each job. */
  function record(jobs) {
    const folder = newFolder({ [`record.${extension}`]: SCRIPTS[extension](jobs) });
    cpSync(`test/langgraph/graphs.${extension}`, folder.path(`graphs.${extension}`));
    expect(folder.exec(interpreter, [`record.${extension}`])).toMatchObject({ status: 0, stderr: '' });
    return folder;
  }

  describe('trace', () => {
    test("the recipes append each resume, and keep nothing of the caller's configurable", async () => {
      const jobs = recipesOf(extension).flatMap((lines) =>
        ['asks', 'nested_asks'].map((name) => ({ name, saves: true, lines, resumes: ['again', 'again', 'enough'] })),
      );
      const folder = record(jobs);
      const rounds = Array(3).fill(['search', 'evaluate']).flat();
      for (const [i, { name }] of jobs.entries()) {
        expect(folder.read(`${i}.jsonl`)).not.toMatch(/SECRET|configurable|thread_id/);
        const { steps, notes } = await read(folder.path(`${i}.jsonl`));
        expect([steps.flatMap(({ tasks }) => tasks.map(({ node }) => node)), notes]).toEqual([
          name === 'asks' ? rounds : ['researcher', ...rounds],
          [],
        ]);
      }
    });

    test('gives faulty graphs their clue and correct ones none, in every form of the stream', async () => {
      const forms = [
        ...recipesOf(extension).map((lines) => ({ lines })),
        ...rawFormsOf(extension).map((lines) => ({ lines, isRaw: true })),
      ];
      const jobs = Object.keys(CLUES).flatMap((name) =>
        forms
          .filter(({ lines }) => lines.includes('subgraphs') || !name.startsWith('nested'))
          .flatMap((form) => [false, true].map((saves) => ({ name, saves, ...form }))),
      );
      const folder = record(jobs);
      for (const [i, { name }] of jobs.entries()) {
        const { clues, cycles, recording } = diagnose(await read(folder.path(`${i}.jsonl`)));
        const found = clues.map(({ subgraph, code, node, key }) =>
          [...subgraph, code, node, key].filter(Boolean).join(' '),
        );
        expect([name, found, cycles.length, recording.notes]).toEqual([name, CLUES[name], 1, []]);
      }
    });

    test('says how a run stopped, and counts its tokens once', async () => {
      const jobs = recipesOf(extension).flatMap((lines) =>
        Object.keys(STOPS).flatMap((name) =>
          (STOPS[name].outcome === 'paused' ? [true] : [false, true]).map((saves) => ({ name, saves, lines })),
        ),
      );
      const folder = record(jobs);
      for (const [i, { name }] of jobs.entries())
        expect(traceData(diagnose(await read(folder.path(`${i}.jsonl`)))), name).toMatchObject(STOPS[name]);
    });

    test('takes a task() for a part of its node', () => {
      const folder = record([{ name: 'with_task', saves: false, lines: recipesOf(extension)[0] }]);
      writeFileSync(
        folder.path('a.yaml'),
        sketch('search>evaluate evaluate>search:more evaluate>finalize:ok', { limit: 9 }),
      );
      const { status, stdout } = folder.run('trace 0.jsonl --pattern a.yaml --format json');
      expect([status, JSON.parse(stdout)]).toMatchObject([0, { clues: [], answers: ['more', 'more', 'ok'] }]);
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
