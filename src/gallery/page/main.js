// Turns what the visitor does into a change of the address, and the address into the page.

const FIELDS = /** @type {const} */ (["search", ...FILTERS, "sort"]);
const NO_FILTERS = { search: "", folder: "", kind: "", rule: "" };
const controls = byId("controls", HTMLFormElement);
const pageTitle = document.title;
/** The view that the cards were last listed for. */
let listed = "";

/** @param {string} name @returns {HTMLInputElement | HTMLSelectElement} */
function fieldOf(name) {
  return name === "search" ? byId(name, HTMLInputElement) : byId(name, HTMLSelectElement);
}

/** A link may name a value that a menu no longer has, which then counts as none. */
function showAddress() {
  const view = readAddress();
  for (const name of FIELDS) {
    const field = fieldOf(name);
    if (field.value !== view[name]) field.value = view[name];
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = "";
    view[name] = field.value;
  }
  byId("reverse", HTMLElement).setAttribute("aria-pressed", String(Boolean(view.reverse)));
  const listing = JSON.stringify({ ...view, open: "" });
  if (listing !== listed) showListing(view);
  listed = listing;
  const card = cards.find(({ id }) => id === view.open);
  document.title = card ? `${card.name}: ${pageTitle}` : pageTitle;
  showCloseView(card);
}

/** @param {Partial<View>} changes @param {string} cause */
function changeView(changes, cause) {
  writeAddress({ ...readAddress(), ...changes }, cause);
  if (!("open" in changes)) scrollTo(0, 0);
  showAddress();
}

function leaveCloseView() {
  if (history.state === "open") history.back();
  else changeView({ open: "" }, "leave");
}

/** @param {MouseEvent} event */
function openClickedCard(event) {
  const link = event.target instanceof Element && event.target.closest("h2 a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  changeView({ open: cards.find(({ element }) => element.contains(link))?.id }, "open");
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
  if (closeView.open || event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") changeView(NO_FILTERS, "clear");
  if (event.key === "/" && event.target !== fieldOf("search")) {
    event.preventDefault();
    fieldOf("search").focus();
  }
}

function measureBar() {
  const height = getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
  // The sticky bar must not cover what the keyboard reaches.
  document.documentElement.style.scrollPaddingTop = `${height}px`;
}

function listen() {
  for (const name of FIELDS) {
    const field = fieldOf(name);
    field.addEventListener(name === "search" ? "input" : "change", () => changeView({ [name]: field.value }, name));
  }
  onClick("reverse", () => changeView({ reverse: readAddress().reverse ? "" : "1" }, "reverse"));
  onClick("clear", () => changeView(NO_FILTERS, "clear"));
  onClick("leave", leaveCloseView);
  onClick("copy", copyRle);
  // Escape closes the dialog by itself, while the address still names the pattern.
  closeView.addEventListener("close", () => opened && !closeView.open && leaveCloseView());
  controls.addEventListener("submit", (event) => event.preventDefault());
  cardList.addEventListener("click", openClickedCard);
  document.addEventListener("keydown", takeShortcut);
  addEventListener("popstate", showAddress);
  new ResizeObserver(measureBar).observe(controls);
  listenToButtons(player);
  listenToKeys(player);
  listenToPointers(player);
}

FILTERS.forEach(offerValues);
listen();
controls.hidden = false;
showAddress();
setTimeout(prepareSearch);
