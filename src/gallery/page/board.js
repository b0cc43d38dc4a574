// Draws a stepper's cells on the canvas, through a camera.

/** In CSS pixels a cell. */
const SCALES = { least: 2 ** -16, most: 96, mostFitted: 28, withGaps: 6 };
/** The share of the canvas that a fitted pattern takes, which leaves it room to move. */
const FITTED_SHARE = 0.7;
/** The share that it may grow to before the camera gives way. */
const FOLLOWED_SHARE = 0.95;

class Board {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** The point of the plane that is in the middle. */
    this.x = 0;
    this.y = 0;
    this.scale = 1;
  }

  /** A hexagonal rule's rows are each half a cell further left. @param {Live} live @param {number} key */
  static cornerOf(live, key) {
    const { x, y } = placeOf(key);
    return { x: live.hexagonal ? x - y / 2 : x, y };
  }

  /** The box of a bounded grid, or else of the cells; null if there are none. @param {Stepper} stepper */
  static boxOf({ live, cells }) {
    const keys = live.width && live.height ? [keyOf(0, 0), keyOf(live.width - 1, live.height - 1),
      keyOf(live.width - 1, 0), keyOf(0, live.height - 1)] : cells.keys();
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const key of keys) {
      const { x, y } = Board.cornerOf(live, key);
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = Math.max(bottom, y + 1);
    }
    return left > right ? null : { left, top, right, bottom };
  }

  /** The scale at which a box fills the canvas. @param {Box} box */
  scaleToFill({ left, top, right, bottom }) {
    return Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (bottom - top));
  }

  /** @param {Box | null} box */
  fit(box) {
    if (!box) return;
    this.x = (box.left + box.right) / 2;
    this.y = (box.top + box.bottom) / 2;
    this.scale = Math.min(FITTED_SHARE * this.scaleToFill(box), SCALES.mostFitted);
  }

  /** Zooms out and moves just as far as it must to hold the box. @param {Box | null} box */
  keepInView(box) {
    if (!box || !this.canvas.clientHeight) return;
    this.scale = Math.min(this.scale, FOLLOWED_SHARE * this.scaleToFill(box));
    const halfWidth = (FOLLOWED_SHARE * this.canvas.clientWidth) / this.scale / 2;
    const halfHeight = (FOLLOWED_SHARE * this.canvas.clientHeight) / this.scale / 2;
    this.x = Math.min(Math.max(this.x, box.right - halfWidth), box.left + halfWidth);
    this.y = Math.min(Math.max(this.y, box.bottom - halfHeight), box.top + halfHeight);
  }

  /** Moves the cells by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
  }

  /** Keeps still the point so many pixels from the middle. @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    this.pan(-dx, -dy);
    this.scale = Math.min(Math.max(this.scale * factor, SCALES.least), SCALES.most);
    this.pan(dx, dy);
  }

  /** Moves the nearest cell into the middle half of the canvas, if it is not there. @param {Stepper} stepper */
  approachCells({ live, cells }) {
    const reach = Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / 4 / this.scale;
    let nearest = { dx: 0, dy: 0, distance: Infinity };
    for (const key of cells.keys()) {
      const { x, y } = Board.cornerOf(live, key);
      const [dx, dy] = [x + 0.5 - this.x, y + 0.5 - this.y];
      const distance = Math.max(Math.abs(dx), Math.abs(dy));
      if (distance <= reach) return;
      if (distance < nearest.distance) nearest = { dx, dy, distance };
    }
    const share = 1 - reach / nearest.distance;
    this.x += share * nearest.dx;
    this.y += share * nearest.dy;
  }

  /** Gives the canvas the device's own pixels. */
  resize() {
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
  }

  /** @param {Stepper} stepper */
  draw({ live, cells }) {
    this.resize();
    const { width, height } = this.canvas;
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    const scale = this.scale * devicePixelRatio;
    const gap = this.scale >= SCALES.withGaps ? 1 : 0;
    /** @param {number} x */
    const column = (x) => Math.round((x - this.x) * scale + width / 2);
    /** @param {number} y */
    const row = (y) => Math.round((y - this.y) * scale + height / 2);
    pen.fillStyle = live.colors[0];
    pen.fillRect(0, 0, width, height);
    if (live.width && live.height && !live.hexagonal) {
      pen.strokeStyle = "gray";
      pen.strokeRect(column(0) - 1, row(0) - 1, live.width * scale + 1, live.height * scale + 1);
    }
    let inked = 0;
    let [lastLeft, lastTop] = [NaN, NaN];
    for (const [key, state] of cells) {
      const { x, y } = Board.cornerOf(live, key);
      const [left, top] = [column(x), row(y)];
      if (left < -scale || top < -scale || left > width || top > height) continue;
      // Far out, neighbours share a pixel.
      if (left === lastLeft && top === lastTop) continue;
      lastLeft = left;
      lastTop = top;
      if (state !== inked) pen.fillStyle = live.colors[state];
      inked = state;
      pen.fillRect(left, top, Math.max(column(x + 1) - left - gap, 1), Math.max(row(y + 1) - top - gap, 1));
    }
  }
}
