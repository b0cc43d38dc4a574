// Turns what the visitor does into a change of the address, and the address into the page.

const FIELDS = /** @type {const} */ (["search", ...FILTERS, "sort"]);
const controls = byId("controls", HTMLFormElement);
const pageTitle = document.title;
/** The view that the cards were last listed for. */
let listed = "";
/** The close view is left, and the address has yet to follow. */
let isLeaving = false;

/** @param {string} name @returns {HTMLInputElement | HTMLSelectElement} */
function fieldOf(name) {
  return name === "search" ? byId(name, HTMLInputElement) : byId(name, HTMLSelectElement);
}

/** A link may name a value that a menu no longer has, which then counts as none. */
function showAddress(isTyping = false) {
  isLeaving = false;
  const view = readAddress();
  for (const name of FIELDS) {
    const field = fieldOf(name);
    if (field.value !== view[name]) field.value = view[name];
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = "";
    view[name] = field.value;
  }
  byId("reverse", HTMLElement).setAttribute("aria-pressed", String(Boolean(view.reverse)));
  const listing = JSON.stringify({ ...view, open: "" });
  if (listing !== listed) showListing(view, isTyping);
  listed = listing;
  const card = cards.find(({ id }) => id === view.open);
  document.title = card ? `${card.name}: ${pageTitle}` : pageTitle;
  setText("unknown", view.open && !card ? `This gallery has no pattern “${view.open}”. Try the search.` : "");
  showCloseView(card);
}

/** @param {Partial<View>} changes @param {string} cause */
function changeView(changes, cause) {
  const before = location.hash;
  writeAddress({ ...readAddress(), open: "", ...changes }, cause);
  if (cause !== "open" && cause !== "leave" && location.hash !== before) scrollTo(0, 0);
  showAddress(cause === "search");
}

function leaveCloseView() {
  if (isLeaving) return;
  isLeaving = true;
  if (history.state === "open") history.back();
  else changeView({}, "leave");
}

/** The second half of a double click would land on whatever the first has uncovered. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function takeClickOnCard(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const card = link && cards.find(({ element }) => element.contains(link));
  if (!link || !card) return;
  if (link === sourceLinkOf(card)) link.download = downloadName(card, link.href);
  if (!link.closest("h2") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  changeView({ open: card.id }, "open");
}

/** The link's own address would replace the view. Back leads to the place before. @param {MouseEvent} event */
function showFailures(event) {
  event.preventDefault();
  history.pushState("failures", "");
  byId("failures", HTMLElement).scrollIntoView();
  byId("failures", HTMLElement).focus({ preventScroll: true });
}

/** With nothing in focus, Tab would lead back to the top. @param {KeyboardEvent} event */
function focusCardInSight(event) {
  const isFar = byId("cards", HTMLElement).getBoundingClientRect().top < 0;
  const card = isFar && cards.find((each) => each.score && isInSight(each));
  if (!card) return;
  event.preventDefault();
  focusCard(card);
}

/** @param {KeyboardEvent} event */
function takeShortcut(event) {
  if (closeView.open || event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey) return;
  const isSearching = event.target === fieldOf("search");
  if (event.key === "Escape" && isSearching) {
    // The browser would empty the field by itself, which would count as typing.
    event.preventDefault();
    changeView({ search: "" }, "clear");
  } else if (event.key === "Escape" && !byId("empty", HTMLElement).hidden) {
    changeView(BLANK_VIEW, "clear");
  }
  if (event.key === "Tab" && event.target === document.body) focusCardInSight(event);
  if (event.key === "/" && !isSearching) {
    event.preventDefault();
    fieldOf("search").focus();
  }
}

function measureBar() {
  const height = getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
  // The sticky bar must not cover what the keyboard reaches.
  document.documentElement.style.setProperty("--bar", `${height}px`);
}

function listen() {
  for (const name of FIELDS) {
    const field = fieldOf(name);
    field.addEventListener(name === "search" ? "input" : "change", () => changeView({ [name]: field.value }, name));
  }
  // Enter, or leaving the field, ends a search.
  fieldOf("search").addEventListener("change", endSearch);
  onClick("reverse", () => changeView({ reverse: readAddress().reverse ? "" : "1" }, "reverse"));
  onClick("clear", () => changeView(BLANK_VIEW, "clear"));
  onClick("leave", () => {
    addEventListener("click", ignoreSecondClick, { capture: true, once: true });
    leaveCloseView();
  });
  byId("to-failures", HTMLElement).addEventListener("click", showFailures);
  // Escape closes the dialog by itself, while the address still names the pattern.
  closeView.addEventListener("close", () => opened && !closeView.open && leaveCloseView());
  controls.addEventListener("submit", (event) => event.preventDefault());
  cardList.addEventListener("click", takeClickOnCard);
  cardList.addEventListener("focusin", uncoverFocus);
  document.addEventListener("keydown", takeShortcut);
  addEventListener("popstate", () => showAddress());
  new ResizeObserver(measureBar).observe(controls);
  listenToButtons(player);
  listenToKeys(player);
  listenToPointers(player);
}

FILTERS.forEach(offerValues);
listen();
controls.hidden = cards.length === 0;
showAddress();
setTimeout(prepareSearch);
