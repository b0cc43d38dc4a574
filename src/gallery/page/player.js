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
    /** The cells that a pattern which repeats travels in a generation. @type {{x: number, y: number} | null} */
    this.drift = null;
    /** @type {Work | null} */
    this.work = null;
    /** The camera keeps the work in view until the visitor moves it. */
    this.isFollowing = true;
    /** Generations that are due. */
    this.owed = 0;
    new ResizeObserver(() => this.show()).observe(this.board.canvas);
  }

  /** @param {Live | null} live */
  load(live) {
    this.pause();
    this.begin(live);
    for (const id of ["board", "player"]) byId(id, HTMLElement).hidden = !live;
    for (const id of ["play", "step", "reset", "speed", "keys"]) byId(id, HTMLElement).hidden = !this.canRun();
    this.fit();
  }

  /** @param {Live | null} live */
  begin(live) {
    this.stepper = live && new Stepper(live);
    this.work = this.stepper && new Work(this.stepper, this.drift);
  }

  canRun() {
    return Boolean(this.stepper?.live.tables.length);
  }

  show() {
    if (!this.stepper || !this.work) return;
    const { generation, cells } = this.stepper;
    setText("counter", `Generation ${generation.toLocaleString("en")}, ${counted(cells.size, "cell")}`);
    if (this.isFollowing) this.board.keepInView(this.work.find(this.stepper));
    this.board.draw(this.stepper);
  }

  fit() {
    this.isFollowing = true;
    if (this.stepper && this.work) this.board.fit(this.work.find(this.stepper));
    this.show();
  }

  /** @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    this.isFollowing = false;
    this.board.zoom(factor, dx, dy);
    this.show();
  }

  /** Without a pointer to aim it, a zoom goes toward cells. @param {number} factor */
  zoomIn(factor) {
    this.isFollowing = false;
    this.board.zoom(factor);
    if (this.stepper) this.board.approachCells(this.stepper);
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
    this.begin(this.stepper.live);
    setText("notice", "");
    if (this.isFollowing) this.fit();
    else this.show();
  }

  /** Moves the camera as far as the pattern travels in that time. @param {number} generations */
  goAlong(generations) {
    const { x, y } = this.work?.travelIn(generations) ?? { x: 0, y: 0 };
    this.board.x += x;
    this.board.y += y;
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
