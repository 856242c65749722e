/** The same numbers for the same seed, on any machine. */
export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  next() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  }

  below = (/** @type {number} */ count) => Math.floor(this.next() * count);
  chance = (/** @type {number} */ probability) => this.next() < probability;
  /** @type {<T>(items: T[]) => T} */
  pick = (items) => items[this.below(items.length)];
  /** @type {<T>(items: T[]) => T[]} */
  shuffled = (items) =>
    items
      .map((item) => ({ order: this.next(), item }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
}
