// Steps a pattern by its rule's table. Each cell that is on adds its bit to the 3x3 blocks that it lies in, and
// the table says of each block whether its centre is on next. A cell that was on and fails, or is past state 1,
// ages until it runs out of states. Cells are kept by a key made of their place, so empty space costs nothing.

/**
 * What lifegif writes for a pattern that can run here.
 * @typedef {object} Live
 * @property {string[]} tables by the generation's parity; a "0" or "1" for each block, whose top left is the highest bit.
 *   There are none for a pattern that is only shown.
 * @property {number} states
 * @property {number} width 0 for an infinite side
 * @property {number} height
 * @property {boolean} wraps
 * @property {boolean} hexagonal
 * @property {string[]} colors by state
 * @property {number[]} cells the x, y and state of each
 */

/** Two such ranges fit the 53 bits of a number. */
const KEY_RANGE = 2 ** 26;
/** The camera looks so far back. */
const KEPT_GENERATIONS = 6;

/** @param {number} x @param {number} y */
function keyOf(x, y) {
  return y * KEY_RANGE + x;
}

/** @param {number} key */
function placeOf(key) {
  const y = Math.round(key / KEY_RANGE);
  return { x: key - y * KEY_RANGE, y };
}

class Stepper {
  /** @param {Live} live */
  constructor(live) {
    this.live = live;
    this.generation = 0;
    /** @type {Map<number, number>} */
    this.cells = new Map();
    /** The cells of the last few generations, from the latest. @type {Map<number, number>[]} */
    this.past = [];
    for (let i = 0; i < live.cells.length; i += 3) {
      this.cells.set(keyOf(live.cells[i], live.cells[i + 1]), live.cells[i + 2]);
    }
  }

  /** NaN beyond a dead edge. @param {number} coordinate @param {number} size */
  wrap(coordinate, size) {
    if (size === 0 || (coordinate >= 0 && coordinate < size)) return coordinate;
    return this.live.wraps ? (coordinate + size) % size : NaN;
  }

  /** @param {Map<number, number>} blocks @param {number} key of a cell that is on */
  addToBlocks(blocks, key) {
    const { x, y } = placeOf(key);
    let bit = 1;
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const centre = keyOf(this.wrap(x + dx, this.live.width), this.wrap(y + dy, this.live.height));
        if (!Number.isNaN(centre)) blocks.set(centre, (blocks.get(centre) ?? 0) | bit);
        bit *= 2;
      }
    }
  }

  step() {
    /** @type {Map<number, number>} */
    const blocks = new Map();
    /** @type {Map<number, number>} */
    const next = new Map();
    for (const [key, state] of this.cells) {
      if (state === 1) this.addToBlocks(blocks, key);
      if (state + 1 < this.live.states) next.set(key, state + 1);
    }
    const table = this.live.tables[this.generation % 2];
    for (const [key, block] of blocks) {
      if (table[block] === "1" && (this.cells.get(key) ?? 0) <= 1) next.set(key, 1);
    }
    this.past = [this.cells, ...this.past].slice(0, KEPT_GENERATIONS);
    this.cells = next;
    this.generation++;
  }
}
