// Scores a card for a query. Each term must match, and counts the more the nearer it is to the title.
// "period 3" asks for the period itself, and a rule matches whole, however it is punctuated. Links in comments
// are not searched: nearly all hold the same few words.

const SCORES = { wholeTitle: 1000, titleWord: 100, withinTitle: 40, fact: 20, comment: 1 };
const LINKS = /(?:https?:\/\/|www\.)\S+|\S+\.(?:com|org|net)\/\S*/g;
const PERIOD = /(?:^|\s)period[\s:=-]*(\d[\d,]*)(?=\s|$)/;

/**
 * @typedef {{title: string, id: string, facts: string, comments: string, rules: string[], period: number}} Entry
 * @typedef {{word: string, start: RegExp, rule: string, period: number, isNumber: boolean}} Term
 * @typedef {{whole: string, period: number, terms: Term[]}} Query
 */

/** Without accents and capitals. @param {string} text */
function fold(text) {
  const lower = text.toLowerCase();
  return /[^\n -~]/.test(lower) ? lower.normalize("NFD").replace(/\p{M}/gu, "") : lower;
}

/** Only the letters and digits of a folded text. @param {string} text */
function squash(text) {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

/** @param {Card} card @returns {Entry} */
function makeEntry(card) {
  const { element } = card;
  const rules = [card.rule, card.rule.split(":")[0], ...(element.dataset.ruleNames ?? "").split("|")];
  return {
    title: fold(card.name),
    id: card.id,
    facts: fold(`${card.author} ${textIn(element, ".facts")} ${card.folder}`),
    comments: fold(textIn(element, ".comments")).replace(LINKS, " "),
    rules: rules.filter(Boolean).map((rule) => squash(fold(rule))),
    period: card.period,
  };
}

/** @param {string} word @returns {Term} */
function makeTerm(word) {
  const literal = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const wholeNumber = /\d$/.test(word) ? "(?!\\d)" : "";
  return {
    word,
    start: new RegExp(`(?<![a-z\\d])${literal}${wholeNumber}`),
    rule: squash(word),
    period: /^p\d+$/.test(word) ? Number(word.slice(1)) : 0,
    isNumber: /^\d+$/.test(word),
  };
}

/** @param {string} text @returns {Query} */
function parseQuery(text) {
  const folded = fold(text);
  const period = PERIOD.exec(folded)?.[1] ?? "0";
  const words = folded.replace(PERIOD, " ").split(/\s+/).filter(Boolean);
  return { whole: words.join(" "), period: Number(squash(period)), terms: words.map(makeTerm) };
}

/** @param {Term} term @param {string} text */
function beginsWordIn(term, text) {
  return text.includes(term.word) && term.start.test(text);
}

/** @param {Entry} entry @param {Term} term */
function scoreTerm(entry, term) {
  if (beginsWordIn(term, entry.title)) return SCORES.titleWord;
  if (term.period) return term.period === entry.period ? SCORES.fact : 0;
  if (!term.isNumber && (entry.title.includes(term.word) || entry.id.includes(term.word))) return SCORES.withinTitle;
  if (entry.rules.includes(term.rule) || beginsWordIn(term, entry.facts)) return SCORES.fact;
  return beginsWordIn(term, entry.comments) ? SCORES.comment : 0;
}

/** 0 if it does not match. @param {Entry} entry @param {Query} query @param {string} asRule */
function scoreEntry(entry, query, asRule) {
  if (query.period && query.period !== entry.period) return 0;
  if (entry.title === query.whole) return SCORES.wholeTitle;
  let sum = 1;
  for (const term of query.terms) {
    const score = scoreTerm(entry, term);
    if (!score) return entry.rules.includes(asRule) ? SCORES.fact : 0;
    sum += score;
  }
  return sum;
}

/** @param {string} text @returns {(card: Card) => number} */
function makeScorer(text) {
  if (!text.trim()) return () => 1;
  const query = parseQuery(text);
  const asRule = squash(query.whole);
  return (card) => {
    card.entry ??= makeEntry(card);
    return scoreEntry(card.entry, query, asRule);
  };
}
