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
    /** Of a gun or a puffer, the camera shows the machine, and lets its trail leave the view. */
    this.leavesTrail = false;
    /** The camera keeps the pattern in view until the visitor moves it. */
    this.isFollowing = true;
    /** Generations that are due. */
    this.owed = 0;
    new ResizeObserver(() => this.show()).observe(this.board.canvas);
  }

  /** @param {Live | null} live */
  load(live) {
    this.pause();
    this.stepper = live && new Stepper(live);
    for (const id of ["board", "player"]) byId(id, HTMLElement).hidden = !live;
    for (const id of ["play", "step", "reset", "speed", "keys"]) byId(id, HTMLElement).hidden = !this.canRun();
    this.fit();
  }

  canRun() {
    return Boolean(this.stepper?.live.tables.length);
  }

  show() {
    if (!this.stepper) return;
    const { generation, cells } = this.stepper;
    setText("counter", `Generation ${generation.toLocaleString("en")}, ${counted(cells.size, "cell")}`);
    if (this.isFollowing && !this.leavesTrail) this.board.keepInView(this.stepper);
    this.board.draw(this.stepper);
  }

  fit() {
    this.isFollowing = true;
    if (this.stepper) this.board.fit(this.stepper);
    this.show();
  }

  /** @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    this.isFollowing = false;
    this.board.zoom(factor, dx, dy);
    this.show();
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.isFollowing = false;
    this.board.pan(dx, dy);
    this.show();
  }

  /** @param {number} change in rows of the menu */
  shiftSpeed(change) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + change, 0), this.speed.length - 1);
  }

  /** A view that the visitor chose stays. */
  reset() {
    if (!this.stepper) return;
    this.pause();
    this.goAlong(-this.stepper.generation);
    this.stepper = new Stepper(this.stepper.live);
    setText("notice", "");
    if (this.isFollowing) this.fit();
    else this.show();
  }

  /** Moves the camera as far as the pattern travels in that time. @param {number} generations */
  goAlong(generations) {
    const { x, y } = this.drift;
    this.board.x += generations * (this.stepper?.live.hexagonal ? x - y / 2 : x);
    this.board.y += generations * y;
  }

  advance() {
    this.stepper?.step();
    this.goAlong(1);
  }

  step() {
    if (!this.canRun()) return;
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
    if (this.request || !this.canRun()) {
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
