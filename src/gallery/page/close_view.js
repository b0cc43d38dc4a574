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

const WEB_LINK = /((?:https?:\/\/|(?<![\w.])www\.)[^\s<>"]+)/i;
/** Comments are wrapped at some 70 columns, and a link that reaches this far may go on in the next line. */
const WRAPPING_COLUMN = 60;
const CLOSING_BRACKETS = new Map([[")", "("], ["]", "["], ["}", "{"]]);

const closeView = byId("close-view", HTMLDialogElement);
const player = new Player();
/** @type {Card | undefined} */
let opened;

/** The rest of a link is a lone word, or a word with the marks of an address. @param {string} line @param {string} next */
function goesOnIn(line, next) {
  const link = line.trimEnd().split(/\s/).at(-1) ?? "";
  const [word, ...others] = next.trim().split(/\s+/);
  if (line.length < WRAPPING_COLUMN || !WEB_LINK.test(link) || !word || WEB_LINK.test(word)) return false;
  const looksCut = /[-_=?&%#]$/.test(link) || /\w[_=&%?]\w/.test(word);
  return looksCut || (others.length === 0 && link.length >= WRAPPING_COLUMN);
}

/** @param {string} text */
function withWholeLinks(text) {
  const lines = text.split("\n");
  let whole = lines[0];
  for (let i = 1; i < lines.length; i++) {
    const joinedLine = whole.slice(whole.lastIndexOf("\n") + 1);
    const goesOn = lines[i - 1].length >= WRAPPING_COLUMN && goesOnIn(joinedLine, lines[i]);
    whole = goesOn ? whole.trimEnd() + lines[i].trimStart() : `${whole}\n${lines[i]}`;
  }
  return whole;
}

/** A link ends before the punctuation of its sentence, and before a bracket that it did not open. @param {string} word @returns {string} */
function linkIn(word) {
  const last = word.at(-1) ?? "";
  const opening = CLOSING_BRACKETS.get(last);
  const isUnopened = opening !== undefined && word.split(last).length > word.split(opening).length;
  return isUnopened || /[.,;:!?']/.test(last) ? linkIn(word.slice(0, -1)) : word;
}

/** @param {string} text @returns {(string | Node)[]} */
function withLinks(text) {
  return withWholeLinks(text).split(WEB_LINK).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    const link = linkIn(part);
    const href = /^www/i.test(link) ? `https://${link}` : link;
    const anchor = Object.assign(document.createElement("a"), { href, textContent: link, rel: "noopener noreferrer" });
    return [anchor, part.slice(link.length)];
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

/** Cells a generation; null unless it repeats. @param {Card} card */
function driftOf({ element, period }) {
  const { dx, dy } = element.dataset;
  return period ? { x: Number(dx) / period, y: Number(dy) / period } : null;
}

/** Each pattern's script calls this. @param {Cells} cells */
function lifegifCells({ id, rle, live, reason, look }) {
  const card = opened;
  if (card?.id !== id) return;
  setText("notice", "");
  if (rle) offerRle(card, rle);
  player.drift = driftOf(card);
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
  byId("about", HTMLElement).scrollTop = 0;
  requestCells(card);
}
