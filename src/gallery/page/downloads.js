// What a visitor can take away: a pattern's RLE, its picture and its own file, each named after its title.

/** From file://, a browser shows a linked file and does not save it. */
const CAN_SAVE_FILES = location.protocol !== "file:";

/** @param {Card} card @param {string} path gives the ending */
function downloadName(card, path) {
  const title = card.name.replace(/[\p{C}\s"*/:<>?\\|]+/gu, " ").replace(/^[ .]+|[ .]+$/g, "");
  return (title.slice(0, 80) || card.id) + path.slice(path.lastIndexOf("."));
}

/** @param {Card} card */
function sourceLinkOf(card) {
  return /** @type {HTMLAnchorElement | null} */ (card.element.querySelector("a[download]"));
}

/** @param {Card} card */
function animationOf(card) {
  return card.element.querySelector("img")?.getAttribute("src") ?? "";
}

/** An empty path hides the link. @param {string} id @param {string} what @param {Card} card @param {string} path */
function offerFile(id, what, card, path) {
  Object.assign(byId(id, HTMLAnchorElement), {
    href: path,
    download: downloadName(card, path),
    hidden: !path,
    target: CAN_SAVE_FILES ? "" : "_blank",
    textContent: CAN_SAVE_FILES ? `Download ${what}` : `Open ${what} in a new tab`,
  });
}

/** These need nothing but the card. @param {Card} card */
function offerFiles(card) {
  const source = sourceLinkOf(card)?.getAttribute("href") ?? "";
  const isRle = source.endsWith(".rle");
  URL.revokeObjectURL(byId("save-rle", HTMLAnchorElement).href);
  byId("copy", HTMLElement).hidden = true;
  offerFile("save-picture", "picture", card, animationOf(card));
  offerFile("save-rle", "RLE", card, isRle ? source : "");
  offerFile("save-source", "source", card, isRle ? "" : source);
}

/** @param {Card} card @param {string} rle */
function offerRle(card, rle) {
  Object.assign(byId("save-rle", HTMLAnchorElement), {
    href: URL.createObjectURL(new Blob([rle])),
    download: downloadName(card, ".rle"),
    hidden: false,
    target: "",
    textContent: "Download RLE",
  });
  Object.assign(byId("copy", HTMLElement), { hidden: false, onclick: () => copyRle(rle) });
}

/** @param {string} rle */
async function copyRle(rle) {
  try {
    await navigator.clipboard.writeText(rle);
    setText("notice", "Copied.");
  } catch {
    setText("notice", "This browser keeps the page from copying. Download the RLE instead.");
  }
}
