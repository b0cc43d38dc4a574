// The cards: which of them show, and in what order. The first few lie in a grid of their own. The browser skips the
// grid of all others while it is out of sight, so a search does not wait for those.

const FILTERS = /** @type {const} */ (["folder", "kind", "rule"]);
const SORT_KEYS = /** @type {const} */ (["order", "name", "author", "kind", "period", "lifespan"]);

/**
 * @typedef {object} Card
 * @property {HTMLElement} element
 * @property {string} id
 * @property {string} name
 * @property {string} author
 * @property {string} folder
 * @property {string} kind
 * @property {string} rule
 * @property {number} order
 * @property {number} period
 * @property {number} lifespan
 * @property {number} score for the present search
 * @property {Entry} [entry] made for the search, once the page is idle
 */

/** @param {HTMLElement} element @param {number} order @returns {Card} */
function readCard(element, order) {
  const { folder = "", kind = "", rule = "", period, lifespan } = element.dataset;
  return {
    element, order, folder, kind, rule, id: element.id.slice("p-".length), score: 1,
    name: textIn(element, "h2"), author: textIn(element, ".author"), period: Number(period), lifespan: Number(lifespan),
  };
}

const cardList = byId("cards", HTMLElement);
const cards = Array.from(cardList.querySelectorAll("article"), readCard);
const leading = byId("leading", HTMLElement);
const following = byId("following", HTMLElement);
/** More than a screen holds, and whole rows in each number of columns. */
const FIRST_CARDS = 24;
/** The cards after those are put in order once typing has paused so many milliseconds. */
const TYPING_PAUSE = 250;
let arranging = 0;
const collator = new Intl.Collator("en", { numeric: true });

/** Fills a menu. Folders keep their order, as chapters do; other values go by their counts. @param {typeof FILTERS[number]} filter */
function offerValues(filter) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const card of cards) {
    if (card[filter]) counts.set(card[filter], (counts.get(card[filter]) ?? 0) + 1);
  }
  const values = [...counts];
  if (filter !== "folder") values.sort((a, b) => b[1] - a[1]);
  const menu = byId(filter, HTMLSelectElement);
  for (const [value, count] of values) menu.add(new Option(`${value} (${count})`, value));
  menu.labels[0].hidden = values.length === 0;
}

/** Cards that lack the value go last, in either direction. @param {View} view @returns {(a: Card, b: Card) => number} */
function comparerFor(view) {
  const key = SORT_KEYS.find((name) => name === view.sort);
  const sign = view.reverse ? -1 : 1;
  if (!key) return (a, b) => sign * (b.score - a.score || a.order - b.order);
  return (a, b) => {
    const [first, second] = [a[key], b[key]];
    if (key !== "order" && !first !== !second) return first ? -1 : 1;
    const order = typeof first === "number" ? first - Number(second) : collator.compare(first, String(second));
    return sign * order || a.order - b.order;
  };
}

/** Moves only the cards that are out of place, since moving one is dear. @param {HTMLElement} grid @param {Card[]} shown */
function arrangeCards(grid, shown) {
  let place = grid.firstElementChild;
  for (const { element } of shown) {
    while (place instanceof HTMLElement && place.hidden) place = place.nextElementSibling;
    if (place === element) place = element.nextElementSibling;
    else grid.insertBefore(element, place);
  }
}

/** @param {Card[]} shown */
function fillGrids(shown) {
  const first = shown.slice(0, FIRST_CARDS);
  const others = shown.slice(FIRST_CARDS);
  const staying = new Set(first.map((card) => /** @type {Element} */ (card.element)));
  following.prepend(...Array.from(leading.children).filter((element) => !staying.has(element)));
  arrangeCards(leading, first);
  following.hidden = others.length === 0;
  clearTimeout(arranging);
  arranging = setTimeout(() => {
    arrangeCards(following, others);
    // What is skipped keeps about the height that it would have.
    following.style.containIntrinsicHeight = `${(leading.offsetHeight * others.length) / FIRST_CARDS}px`;
  }, TYPING_PAUSE);
}

/** @param {View} view */
function showListing(view) {
  const score = makeScorer(view.search);
  const filters = FILTERS.filter((filter) => view[filter]);
  for (const card of cards) {
    const wasHidden = !card.score;
    card.score = filters.every((filter) => card[filter] === view[filter]) ? score(card) : 0;
    if (wasHidden !== !card.score) card.element.hidden = !card.score;
  }
  const shown = cards.filter((card) => card.score).sort(comparerFor(view));
  fillGrids(shown);
  const part = shown.length === cards.length ? "" : `${shown.length.toLocaleString("en")} of `;
  setText("shown", part + counted(cards.length, "pattern"));
  byId("empty", HTMLElement).hidden = shown.length > 0;
}

/** Makes the cards' entries a few at a time, ahead of the first search. */
function prepareSearch(first = 0) {
  const AT_ONCE = 200;
  for (const card of cards.slice(first, first + AT_ONCE)) card.entry ??= makeEntry(card);
  if (first + AT_ONCE < cards.length) setTimeout(() => prepareSearch(first + AT_ONCE));
}
