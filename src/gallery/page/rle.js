// Reads the RLE that lifegif wrote, for a pattern that the page shows and does not run.

/** The states that RLE's letters A to X stand for. A letter from p in front adds so many, once or more. */
const STATES_IN_LETTERS = 24;

/** @param {string} sign */
function stateOf(sign) {
  if (sign === "b" || sign === ".") return 0;
  if (sign === "o") return 1;
  const rounds = sign.length > 1 ? sign.charCodeAt(0) - "o".charCodeAt(0) : 0;
  return rounds * STATES_IN_LETTERS + sign.charCodeAt(sign.length - 1) - "A".charCodeAt(0) + 1;
}

/** The x, y and state of each cell. @param {string} rle */
function cellsOfRle(rle) {
  const body = rle.replace(/^(#|x ?=).*/gm, "").split("!")[0].replace(/\s/g, "");
  const cells = [];
  let x = 0;
  let y = 0;
  for (const [, digits, sign] of body.matchAll(/(\d*)([p-y]?[A-X]|[bo.$])/g)) {
    const count = Number(digits || 1);
    if (sign === "$") {
      x = 0;
      y += count;
      continue;
    }
    const state = stateOf(sign);
    for (let i = 0; state && i < count; i++) cells.push(x + i, y, state);
    x += count;
  }
  return cells;
}
