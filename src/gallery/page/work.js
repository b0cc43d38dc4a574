// Finds where a pattern is at work, which is what the camera keeps in view. A cell is at work unless it belongs to ash
// or to a small ship that flies by itself. The place is a box that holds the given cells and all work so far, and that
// travels along with the pattern.

/** Ash is the same after so many generations, be it still, a blinker or a pulsar. */
const ASH_PERIOD = 6;
/** The glider and the three small spaceships move so in four generations, and have at most so many cells. */
const SHIPS = { period: 4, mostCells: 18, moves: [[1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]] };
/** What repeats has its engine within so many cells of where it was given. All further out is its output. */
const ENGINE_REACH = 200;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @param {Box} box @param {{x: number, y: number}} shift @returns {Box} */
function movedBox({ left, top, right, bottom }, { x, y }) {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** The cells that lie within two of each other. It stops once they are too many for a small ship. @param {Map<number, number>} cells @param {number} key */
function clusterAround(cells, key) {
  const cluster = new Set([key]);
  for (const member of cluster) {
    for (let dy = -2; dy <= 2; dy++) {
      for (let dx = -2; dx <= 2; dx++) {
        if (cells.has(member + keyOf(dx, dy))) cluster.add(member + keyOf(dx, dy));
      }
    }
    if (cluster.size > SHIPS.mostCells) break;
  }
  return [...cluster];
}

/** @param {Stepper} stepper @param {number} key */
function isFlying({ cells, past }, key) {
  const before = past[SHIPS.period - 1];
  const cluster = clusterAround(cells, key);
  if (!before || cluster.length > SHIPS.mostCells) return false;
  return SHIPS.moves.some(([dx, dy]) => cluster.every((member) => before.has(member - keyOf(dx, dy))));
}

class Work {
  /** @param {Stepper} stepper at generation 0 @param {{x: number, y: number} | null} drift in cells a generation, if it repeats */
  constructor(stepper, drift) {
    const { x, y } = drift ?? { x: 0, y: 0 };
    this.drift = { x: stepper.live.hexagonal ? x - y / 2 : x, y };
    this.reach = drift ? ENGINE_REACH : Infinity;
    /** Both are as at generation 0. */
    this.given = Board.boxOf(stepper);
    this.box = this.given && { ...this.given };
  }

  /** How far the pattern travels in that time. @param {number} generations */
  travelIn(generations) {
    return { x: generations * this.drift.x, y: generations * this.drift.y };
  }

  /** @param {Stepper} stepper @param {Box} given @param {Box} box */
  takeInWork(stepper, given, box) {
    const travel = this.travelIn(stepper.generation);
    const before = stepper.past[ASH_PERIOD - 1];
    for (const key of stepper.cells.keys()) {
      if (before?.has(key)) continue;
      const corner = Board.cornerOf(stepper.live, key);
      const [x, y] = [corner.x - travel.x, corner.y - travel.y];
      const isHeld = x >= box.left && x + 1 <= box.right && y >= box.top && y + 1 <= box.bottom;
      const distance = Math.max(given.left - x, x - given.right, given.top - y, y - given.bottom);
      if (isHeld || distance > this.reach || isFlying(stepper, key)) continue;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = Math.max(box.bottom, y + 1);
    }
  }

  /** The box at the stepper's generation. Where ships are all that is left, it holds those. @param {Stepper} stepper */
  find(stepper) {
    const { live, cells, generation } = stepper;
    if (!this.given || !this.box || !generation || (live.width && live.height)) return Board.boxOf(stepper);
    if ([...cells.keys()].every((key) => isFlying(stepper, key))) return Board.boxOf(stepper);
    this.takeInWork(stepper, this.given, this.box);
    return movedBox(this.box, this.travelIn(generation));
  }
}
