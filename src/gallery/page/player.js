// Runs a pattern on the board in time, and keeps its buttons and its counter true.

/** Milliseconds of stepping in a frame, beyond which the pattern falls behind and the page stays responsive. */
const STEPPING_TIME = 25;
/** A generation of more cells would freeze the page for a second. */
const MOST_RUNNING_CELLS = 300000;

class Player {
  constructor() {
    this.board = new Board(byId("board", HTMLCanvasElement));
    this.speed = byId("speed", HTMLSelectElement);
    /** @type {Stepper | null} */
    this.stepper = null;
    /** The pending animation frame, or 0 while paused. */
    this.request = 0;
    /** The cells that the pattern travels in a generation. The camera goes along. */
    this.drift = { x: 0, y: 0 };
    /** Generations that are due. */
    this.owed = 0;
    new ResizeObserver(() => this.show()).observe(this.board.canvas);
  }

  /** @param {Live | null} live */
  load(live) {
    this.pause();
    this.stepper = live && new Stepper(live);
    for (const id of ["board", "player", "keys"]) byId(id, HTMLElement).hidden = !live;
    this.fit();
  }

  show() {
    if (!this.stepper) return;
    const { generation, cells } = this.stepper;
    setText("counter", `Generation ${generation.toLocaleString("en")}, ${counted(cells.size, "cell")}`);
    this.board.draw(this.stepper);
  }

  fit() {
    if (this.stepper) this.board.fit(this.stepper);
    this.show();
  }

  /** @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    this.board.zoom(factor, dx, dy);
    this.show();
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.board.pan(dx, dy);
    this.show();
  }

  /** @param {number} change in rows of the menu */
  shiftSpeed(change) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + change, 0), this.speed.length - 1);
  }

  reset() {
    this.load(this.stepper?.live ?? null);
  }

  advance() {
    const { x, y } = this.drift;
    this.stepper?.step();
    this.board.x += this.stepper?.live.hexagonal ? x - y / 2 : x;
    this.board.y += y;
  }

  step() {
    this.pause();
    this.advance();
    this.show();
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    setText("play", "Play");
  }

  toggle() {
    if (this.request) {
      this.pause();
      return;
    }
    setText("play", "Pause");
    this.owed = 0;
    this.run(performance.now());
  }

  /** @param {number} before when the last frame began */
  run(before) {
    const { stepper } = this;
    if (!stepper) return;
    const now = performance.now();
    this.owed += ((now - before) / 1000) * Number(this.speed.value);
    const due = Math.floor(this.owed);
    this.owed -= due;
    for (let done = 0; done < due && performance.now() - now < STEPPING_TIME; done++) this.advance();
    if (due) this.show();
    this.request = requestAnimationFrame(() => this.run(now));
    if (stepper.cells.size > MOST_RUNNING_CELLS) {
      this.pause();
      setText("notice", "It has grown too large to run here.");
    }
  }
}
