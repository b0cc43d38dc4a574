// The cards: which of them show, and in what order. The first few lie in a grid of their own. The grid of all others
// is left out while the visitor types, so a search does not wait for those.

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
 * @property {string} ruleName empty if it has none but its string
 * @property {number} order
 * @property {number} period
 * @property {number} lifespan
 * @property {number} score for the present search
 * @property {Entry} [entry] made for the search, once the page is idle
 */

/** @param {HTMLElement} element @param {number} order @returns {Card} */
function readCard(element, order) {
  const { folder = "", kind = "", rule = "", ruleNames = "", period, lifespan } = element.dataset;
  const firstName = ruleNames.split("|")[0];
  return {
    element, order, folder, kind, rule, id: element.id.slice("p-".length), score: 1,
    ruleName: firstName === rule.split(":")[0] ? "" : firstName,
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

/** A card of each rule. */
const cardsByRule = new Map(cards.map((card) => [card.rule, card]));
const allRules = new Set([...cardsByRule.values()].flatMap(rulesOf));
/** In characters. A MAP rule has twice as many, and its menu would crowd out the others. */
const LONGEST_ROW = 48;

/** A card is in its folder, and in each folder above that. @param {Card} card @param {typeof FILTERS[number]} filter */
function valuesOf(card, filter) {
  if (!card[filter]) return [];
  if (filter !== "folder") return [card[filter]];
  return card.folder.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/"));
}

/** @param {typeof FILTERS[number]} filter @param {string} value */
function rowFor(filter, value) {
  const name = filter === "rule" && cardsByRule.get(value)?.ruleName;
  const row = name ? `${value} ${name}` : value;
  if (row.length <= LONGEST_ROW) return row;
  return filter === "folder" ? `…${row.slice(1 - LONGEST_ROW)}` : `${row.slice(0, LONGEST_ROW - 1)}…`;
}

/** Fills a menu. Folders keep their order, as chapters do; other values go by their counts. @param {typeof FILTERS[number]} filter */
function offerValues(filter) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of cards.flatMap((card) => valuesOf(card, filter))) counts.set(value, (counts.get(value) ?? 0) + 1);
  const values = [...counts];
  if (filter !== "folder") values.sort((a, b) => b[1] - a[1]);
  const menu = byId(filter, HTMLSelectElement);
  for (const [value, count] of values) {
    menu.add(Object.assign(new Option(`${rowFor(filter, value)} (${count.toLocaleString("en")})`, value), { title: value }));
  }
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

/** @param {Card[]} shown @param {boolean} isTyping */
function fillGrids(shown, isTyping) {
  const first = shown.slice(0, FIRST_CARDS);
  const others = shown.slice(FIRST_CARDS);
  const staying = new Set(first.map((card) => /** @type {Element} */ (card.element)));
  following.prepend(...Array.from(leading.children).filter((element) => !staying.has(element)));
  arrangeCards(leading, first);
  following.hidden = others.length === 0;
  clearTimeout(arranging);
  const showOthers = () => {
    arrangeCards(following, others);
    following.classList.remove("waiting");
  };
  if (!isTyping) {
    showOthers();
    return;
  }
  following.classList.add("waiting");
  arranging = setTimeout(showOthers, TYPING_PAUSE);
}

/** @param {View} view @param {boolean} isTyping */
function showListing(view, isTyping) {
  const score = makeScorer(view.search, allRules);
  const filters = FILTERS.filter((filter) => view[filter]);
  for (const card of cards) {
    const wasHidden = !card.score;
    card.score = filters.every((filter) => valuesOf(card, filter).includes(view[filter])) ? score(card) : 0;
    if (wasHidden !== !card.score) card.element.hidden = !card.score;
  }
  const shown = cards.filter((card) => card.score).sort(comparerFor(view));
  fillGrids(shown, isTyping);
  const part = shown.length === cards.length ? "" : `${shown.length.toLocaleString("en")} of `;
  setText("shown", part + counted(cards.length, "pattern"));
  byId("empty", HTMLElement).hidden = shown.length > 0 || cards.length === 0;
}

/** Where the list comes out from under the sticky bar. */
function topOfSight() {
  return Math.max(byId("controls", HTMLElement).getBoundingClientRect().bottom, 0);
}

/** Whether its title is. The card is asked first, since asking within it would lay it out. @param {Card} card */
function isInSight({ element }) {
  const card = element.getBoundingClientRect();
  if (card.bottom < 0 || card.top > innerHeight) return false;
  const title = element.querySelector("h2")?.getBoundingClientRect() ?? card;
  return title.top >= topOfSight() && title.top < innerHeight;
}

/** The browser takes what lies under the bar to be in sight. @param {FocusEvent} event */
function uncoverFocus({ target }) {
  if (!(target instanceof Element) || target.getBoundingClientRect().top >= topOfSight()) return;
  target.closest(".card")?.scrollIntoView();
}

/** @param {Card} card */
function focusCard(card) {
  card.element.querySelector("a")?.focus({ preventScroll: true });
}

/** Going back, the browser first puts the list where it was. @param {Card} card */
function returnToCard(card) {
  requestAnimationFrame(() => {
    if (!card.score) return;
    if (!isInSight(card)) card.element.scrollIntoView({ block: "center" });
    focusCard(card);
  });
}

/** Makes the cards' entries a few at a time, ahead of the first search. */
function prepareSearch(first = 0) {
  const AT_ONCE = 200;
  for (const card of cards.slice(first, first + AT_ONCE)) card.entry ??= makeEntry(card);
  if (first + AT_ONCE < cards.length) setTimeout(() => prepareSearch(first + AT_ONCE));
}
