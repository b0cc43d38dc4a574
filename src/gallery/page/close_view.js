// One pattern, filling the window. Its facts come from its card. Its cells come from a script of its own,
// since a page on file:// cannot fetch.

/**
 * What that script says.
 * @typedef {object} Cells
 * @property {string} id
 * @property {string | null} rle
 * @property {Live | null} live
 * @property {string | null} [reason] why it cannot run here
 * @property {{colors: string[], hexagonal: boolean}} [look] for drawing the RLE of a pattern that cannot
 */

/** A link ends before the punctuation of its sentence. It may hold a pair of brackets, as a wiki's often do. */
const WEB_LINK = /((?:https?:\/\/|(?<![\w.])www\.)(?:\([^\s<>"()]*\)|[^\s<>"()])*(?:\([^\s<>"()]*\)|[^\s<>"().,;:!?'\]]))/i;
/** A link that fills a comment line of some 70 columns, and the lone word on the next line that is its rest. */
const WRAPPED_LINK = /^((?=https?:\/\/|www\.)\S{60,})\n(?!https?:|www\.)(\S+)$/gim;

const closeView = byId("close-view", HTMLDialogElement);
const player = new Player();
/** @type {Card | undefined} */
let opened;

/** @param {string} text @returns {(string | Node)[]} */
function withLinks(text) {
  return text.replace(WRAPPED_LINK, "$1$2").split(WEB_LINK).map((part, index) => {
    if (index % 2 === 0) return part;
    const href = /^www/i.test(part) ? `https://${part}` : part;
    return Object.assign(document.createElement("a"), { href, textContent: part, rel: "noopener noreferrer" });
  });
}

/** An empty path hides it. @param {string} id @param {Card} card @param {string} path */
function showImage(id, card, path) {
  const image = byId(id, HTMLImageElement);
  if (path) Object.assign(image, { src: path, alt: card.name });
  image.hidden = !path;
}

/** The stage shows the best still that there is, and the animation then goes beside it. @param {Card} card */
function showStill(card, reason = "It cannot run here.") {
  const { large } = card.element.dataset;
  if (!player.stepper) showImage("large", card, large || animationOf(card));
  if (player.stepper || large) showImage("animation", card, animationOf(card));
  setText("reason", reason);
}

/** Cells a generation. @param {Card} card */
function driftOf({ element, period }) {
  const { dx, dy } = element.dataset;
  return period ? { x: Number(dx) / period, y: Number(dy) / period } : { x: 0, y: 0 };
}

/** Each pattern's script calls this. @param {Cells} cells */
function lifegifCells({ id, rle, live, reason, look }) {
  const card = opened;
  if (card?.id !== id) return;
  setText("notice", "");
  if (rle) offerRle(card, rle);
  player.drift = driftOf(card);
  player.leavesTrail = card.kind === "gun" || card.kind === "puffer";
  if (live) player.load(live);
  else if (look && rle) player.load({ ...look, cells: cellsOfRle(rle), tables: [], states: 0, width: 0, height: 0, wraps: false });
  if (player.stepper) player.board.canvas.focus();
  if (!live) showStill(card, reason ?? undefined);
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
}

/** @param {Card} card */
function requestCells(card) {
  const showMissing = () => {
    if (opened !== card) return;
    setText("notice", "");
    showStill(card, "Its cells are missing from this copy of the gallery.");
  };
  if (!card.element.dataset.cells) {
    showMissing();
    return;
  }
  setText("notice", "Loading its cells…");
  const script = document.createElement("script");
  script.src = card.element.dataset.cells;
  script.addEventListener("error", showMissing);
  document.head.append(script);
  script.remove();
}

/** @param {Card} card */
function showFacts(card) {
  const { element } = card;
  setText("close-title", card.name);
  setText("close-author", card.author);
  setText("close-rule", card.ruleName ? `${card.rule} (${card.ruleName})` : card.rule);
  setText("reason", "");
  byId("close-facts", HTMLElement).replaceChildren(...element.querySelector(".facts")?.cloneNode(true).childNodes ?? []);
  byId("close-comments", HTMLElement).replaceChildren(...withLinks(textIn(element, ".comments")));
  byId("stage", HTMLElement).style.background = element.querySelector("picture")?.style.background ?? "";
}

/** @param {Card | undefined} card undefined closes the view */
function showCloseView(card) {
  const before = opened;
  if (card === before) return;
  opened = card;
  player.load(null);
  document.documentElement.style.overflow = card ? "hidden" : "";
  if (!card) {
    closeView.close();
    if (before) returnToCard(before);
    return;
  }
  offerFiles(card);
  showFacts(card);
  showImage("large", card, "");
  showImage("animation", card, "");
  if (!closeView.open) closeView.showModal();
  requestCells(card);
}
