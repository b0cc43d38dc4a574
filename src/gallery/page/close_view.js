// One pattern, filling the window. Its facts come from its card. Its cells come from a script of its own,
// since a page on file:// cannot fetch.

/** @typedef {{id: string, rle: string | null, live: Live | null}} Cells */

/** A link ends before the punctuation of its sentence. It may hold a pair of brackets, as a wiki's often do. */
const WEB_LINK = /((?:https?:\/\/|(?<![\w.])www\.)(?:\([^\s<>"()]*\)|[^\s<>"()])*(?:\([^\s<>"()]*\)|[^\s<>"().,;:!?'\]]))/i;

const closeView = byId("close-view", HTMLDialogElement);
const player = new Player();
/** @type {{card: Card, rle: string} | null} */
let opened = null;

/** @param {string} text @returns {(string | Node)[]} */
function withLinks(text) {
  return text.split(WEB_LINK).map((part, index) => {
    if (index % 2 === 0) return part;
    const href = /^www/i.test(part) ? `https://${part}` : part;
    return Object.assign(document.createElement("a"), { href, textContent: part, rel: "noopener noreferrer" });
  });
}

/** An empty address hides the link. @param {string} id @param {string} address @param {string} name */
function offerDownload(id, address, name) {
  Object.assign(byId(id, HTMLAnchorElement), { href: address, download: name, hidden: !address });
}

/** @param {string} id @param {string} path */
function offerFile(id, path) {
  offerDownload(id, path, path.slice(path.lastIndexOf("/") + 1));
}

/** @param {Card} card @param {string} rle */
function offerRle(card, rle) {
  opened = { card, rle };
  byId("copy", HTMLElement).hidden = !rle;
  URL.revokeObjectURL(byId("save-rle", HTMLAnchorElement).href);
  offerDownload("save-rle", rle && URL.createObjectURL(new Blob([rle])), `${card.id}.rle`);
}

/** @param {Card} card */
function animationOf(card) {
  return card.element.querySelector("img")?.getAttribute("src") ?? "";
}

/** @param {Card} card @param {string} notice */
function showPicture(card, notice) {
  const src = card.element.dataset.large || animationOf(card);
  Object.assign(byId("large", HTMLImageElement), { src, alt: card.name, hidden: false });
  setText("notice", notice);
}

/** Cells a generation. @param {Card} card */
function driftOf({ element, period }) {
  const { dx, dy } = element.dataset;
  return period ? { x: Number(dx) / period, y: Number(dy) / period } : { x: 0, y: 0 };
}

/** @param {Card} card @param {boolean} hasRle */
function whyNotRunning(card, hasRle) {
  if (card.kind === "figure") return "A figure of several panels is shown as its picture.";
  return hasRle ? "Its rule, grid or size keeps it from running here." : "It is too large to run here, or to give as RLE.";
}

/** Each pattern's script calls this. @param {Cells} cells */
function lifegifCells({ id, rle, live }) {
  if (opened?.card.id !== id) return;
  offerRle(opened.card, rle ?? "");
  player.drift = driftOf(opened.card);
  player.load(live);
  if (!live) {
    showPicture(opened.card, whyNotRunning(opened.card, Boolean(rle)));
    return;
  }
  player.board.canvas.focus();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
}

/** @param {Card} card */
function requestCells(card) {
  const script = document.createElement("script");
  const fallBack = () => opened?.card === card && showPicture(card, "Its cells are missing from this copy of the gallery.");
  if (!card.element.dataset.cells) {
    fallBack();
    return;
  }
  script.src = card.element.dataset.cells;
  script.addEventListener("error", fallBack);
  document.head.append(script);
  script.remove();
}

/** @param {Card} card */
function showFacts(card) {
  const { element } = card;
  const ruleName = element.dataset.ruleNames?.split("|")[0];
  setText("close-title", card.name);
  setText("close-author", card.author);
  setText("close-rule", ruleName ? `${card.rule} (${ruleName})` : card.rule);
  setText("notice", "");
  byId("close-facts", HTMLElement).replaceChildren(...element.querySelector(".facts")?.cloneNode(true).childNodes ?? []);
  byId("close-comments", HTMLElement).replaceChildren(...withLinks(textIn(element, ".comments")));
  byId("stage", HTMLElement).style.background = element.querySelector("picture")?.style.background ?? "";
  const source = element.querySelector("a[download]")?.getAttribute("href") ?? "";
  offerFile("save-picture", animationOf(card));
  offerFile("save-source", source.endsWith(".rle") ? "" : source);
}

/** @param {Card | undefined} card undefined closes the view */
function showCloseView(card) {
  if (card === opened?.card) return;
  player.load(null);
  document.documentElement.style.overflow = card ? "hidden" : "";
  if (!card) {
    opened = null;
    closeView.close();
    return;
  }
  offerRle(card, "");
  showFacts(card);
  byId("large", HTMLElement).hidden = true;
  if (!closeView.open) closeView.showModal();
  requestCells(card);
}

async function copyRle() {
  try {
    await navigator.clipboard.writeText(opened?.rle ?? "");
    setText("notice", "Copied.");
  } catch {
    setText("notice", "This browser keeps the page from copying. Download the RLE instead.");
  }
}
