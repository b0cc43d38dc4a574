// The view is kept in the address after its "#", which works from file:// too. All else is drawn from it.

const BLANK_VIEW = { search: "", folder: "", kind: "", rule: "", sort: "", reverse: "", open: "" };
/** @typedef {typeof BLANK_VIEW} View */

/** @returns {View} */
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.keys(BLANK_VIEW).map((name) => [name, given.get(name) ?? ""]);
  return Object.fromEntries(entries);
}

/** @param {View} view */
function addressOf(view) {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
}

/** The search that is being typed, as it was before its end was last erased. */
let typedSearch = "";

function endSearch() {
  typedSearch = "";
}

/**
 * @param {View} view
 * @param {string} cause Kept with the history's entry. One search has one entry, however it is typed and corrected.
 */
function writeAddress(view, cause) {
  const address = addressOf(view);
  if (address === (location.hash || "#")) return;
  const isTyping = cause === "search" && history.state === cause && typedSearch !== "";
  const isSameSearch = isTyping && view.search[0] === typedSearch[0];
  if (isTyping && !isSameSearch) history.replaceState(cause, "", addressOf({ ...view, search: typedSearch }));
  const followsErasing = cause === "search" && history.state === cause && readAddress().search === "";
  if (isSameSearch || followsErasing) history.replaceState(cause, "", address);
  else history.pushState(cause, "", address);
  if (!isSameSearch || !typedSearch.startsWith(view.search)) typedSearch = view.search;
}
