// A node that pauses runs again from its start, and parallel branches do not see each other's writes. So all that the
// nodes of one step do is entered in a journal, which they share and which is saved with the step's checkpoint.
// LangGraph's task() remembers results too, but only for its own node, so it could not hold a cap across branches.
import type { BaseCheckpointSaver, CheckpointTuple, LangGraphRunnableConfig } from '@langchain/langgraph';
import { JOURNALS } from './names';
import { surroundings } from './surroundings';
import type { Material, Usage } from './types';

const JOURNAL = '__journal__';

export type Outcome<T> = { value: T; used?: Partial<Usage>; found?: Material; rejected?: string[] };
type Entry = Outcome<unknown> & { node: string; key: string; order: number };

function entriesIn(saved: CheckpointTuple | undefined): Entry[] {
  return (saved?.pendingWrites ?? []).flatMap(([, channel, entry]) => (channel === JOURNAL ? [entry as Entry] : []));
}

export class Journal {
  readonly #entries = new Map<string, Entry>();
  readonly #underWay = new Map<string, Promise<unknown>>();
  readonly #earlier: Set<string>;
  readonly #save: (entry: Entry) => Promise<void> | undefined;

  constructor(earlier: Entry[], save: (entry: Entry) => Promise<void> | undefined) {
    for (const entry of [...earlier].sort((a, b) => a.order - b.order)) this.#entries.set(entry.key, entry);
    this.#earlier = new Set(this.#entries.keys());
    this.#save = save;
  }

  /** Those of one node, or of all. */
  entries(node?: string): Entry[] {
    return [...this.#entries.values()].filter((entry) => node === undefined || entry.node === node);
  }

  valueAt(key: string): unknown {
    return this.#entries.get(key)?.value;
  }

  /** Whether an earlier call of the graph made the entry. */
  isEarlier(key: string): boolean {
    return this.#earlier.has(key);
  }

  /** The value that is entered under the key, or else that of `make`. If `make` does not wait, nothing comes between. */
  once<T>(node: string, key: string, make: () => Outcome<T> | Promise<Outcome<T>>): Promise<T> {
    const enter = async (outcome: Outcome<T>): Promise<T> => {
      const entry = { ...outcome, node, key, order: this.#entries.size };
      this.#entries.set(key, entry);
      await this.#save(entry);
      return outcome.value;
    };
    const known = this.#entries.get(key);
    if (!known && !this.#underWay.has(key)) {
      const made = make();
      const entered = made instanceof Promise ? made.then(enter) : enter(made);
      this.#underWay.set(
        key,
        entered.finally(() => this.#underWay.delete(key)),
      );
    }
    return (this.#underWay.get(key) ?? Promise.resolve(known?.value)) as Promise<T>;
  }
}

async function load(saver: BaseCheckpointSaver | undefined, place: LangGraphRunnableConfig): Promise<Journal> {
  // A saver keeps one list of writes for each task, so each entry gets a task id of its own.
  return new Journal(entriesIn(await saver?.getTuple(place)), (entry) =>
    saver?.putWrites(place, [[JOURNAL, entry]], crypto.randomUUID()),
  );
}

/** The journal of the step that a node with this config runs in. */
export function journalOf(config: LangGraphRunnableConfig): Promise<Journal> {
  const {
    checkpoint_ns: ofNode = '',
    checkpoint_map: ids = {},
    [JOURNALS]: journals = new Map(),
  } = config.configurable ?? {};
  const namespace = ofNode.slice(0, Math.max(0, ofNode.lastIndexOf('|')));
  const id = ids[namespace];
  if (!journals.has(id)) {
    const place = { configurable: { ...config.configurable, checkpoint_ns: namespace, checkpoint_id: id } };
    journals.clear();
    journals.set(id, load(surroundings(config).lent, place));
  }
  return journals.get(id);
}
