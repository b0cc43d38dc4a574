// The view is kept in the address after its "#", which works from file:// too. All else is drawn from it.

const BLANK_VIEW = { search: "", folder: "", kind: "", rule: "", sort: "", reverse: "", open: "" };
/** @typedef {typeof BLANK_VIEW} View */

/** @returns {View} */
function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.keys(BLANK_VIEW).map((name) => [name, given.get(name) ?? ""]);
  return Object.fromEntries(entries);
}

/**
 * @param {View} view
 * @param {string} cause Kept with the history's entry. Typing on adds no further entry.
 */
function writeAddress(view, cause) {
  const members = Object.entries(view).filter(([, value]) => value);
  const address = `#${new URLSearchParams(members)}`;
  if (address === (location.hash || "#")) return;
  if (cause === "search" && history.state === cause) history.replaceState(cause, "", address);
  else history.pushState(cause, "", address);
}
