// Ties the player to buttons, keys, the mouse and fingers.

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 48;
/** The wheel's pixels that double the scale, and those of one of its lines. */
const WHEEL = { doubling: 300, line: 32 };

/** @param {Player} player */
function listenToButtons(player) {
  onClick("play", () => player.toggle());
  onClick("step", () => player.step());
  onClick("reset", () => player.reset());
  onClick("fit", () => player.fit());
  onClick("zoom-in", () => player.zoomIn(ZOOM_STEP));
  onClick("zoom-out", () => player.zoom(1 / ZOOM_STEP));
}

/** @param {Player} player */
function listenToKeys(player) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    " ": () => player.toggle(),
    n: () => player.step(),
    r: () => player.reset(),
    f: () => player.fit(),
    "+": () => player.zoomIn(ZOOM_STEP),
    "=": () => player.zoomIn(ZOOM_STEP),
    "-": () => player.zoom(1 / ZOOM_STEP),
    "[": () => player.shiftSpeed(-1),
    "]": () => player.shiftSpeed(1),
    arrowleft: () => player.pan(PAN_PIXELS, 0),
    arrowright: () => player.pan(-PAN_PIXELS, 0),
    arrowup: () => player.pan(0, PAN_PIXELS),
    arrowdown: () => player.pan(0, -PAN_PIXELS),
  };
  /** A menu and the text keep their arrows, and a button or a menu its Space. @param {KeyboardEvent} event */
  const takeAction = (event) => {
    const key = event.key.toLowerCase();
    const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    const isTaken = key.startsWith("arrow") ? isIn("select, #about") : key === " " && (isIn("button, select") || !player.canRun());
    if (!actions[key] || !player.stepper || isTaken || event.ctrlKey || event.metaKey || event.altKey) return undefined;
    event.preventDefault();
    return actions[key];
  };
  byId("close-view", HTMLElement).addEventListener("keydown", (event) => takeAction(event)?.());
}

/** One pointer drags. With two, each zooms about the other. @param {Player} player */
function listenToPointers(player) {
  const { canvas } = player.board;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  /** From the canvas's middle. @param {MouseEvent} event */
  const placeOfEvent = (event) => ({ x: event.offsetX - canvas.clientWidth / 2, y: event.offsetY - canvas.clientHeight / 2 });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOfEvent(event));
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOfEvent(event);
    const other = [...pointers.values()].find((place) => place !== from);
    pointers.set(event.pointerId, to);
    if (to.x === from.x && to.y === from.y) return;
    if (!other) {
      player.pan(to.x - from.x, to.y - from.y);
      return;
    }
    const [before, after] = [from, to].map((place) => Math.max(Math.hypot(place.x - other.x, place.y - other.y), 1));
    player.zoom(after / before, other.x, other.y);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { x, y } = placeOfEvent(event);
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL.line;
    player.zoom(2 ** (-pixels / WHEEL.doubling), x, y);
  }, { passive: false });
}
