// Scores a card for a query. Each term must match, and counts the more the nearer it is to the title.
// "period 3" asks for the period itself, and a rule matches whole, however it is punctuated. A plural counts as its
// singular, and other punctuation parts words. A title that has all the words always matches.
// Links in comments are not searched: nearly all hold the same few words.

const FILE_ENDING = /\.(rle|cells|life?|mcl?|txt|gif)(\.gz)?$/;
/** Of a rule's name, as in "Life without Death". */
const MOST_RULE_WORDS = 4;
const SCORES = { exactTitle: 3000, wholeTitle: 2000, titleWords: 1, titleWord: 100, withinTitle: 40, fact: 20, comment: 1 };
const LINKS = /(?:https?:\/\/|www\.)\S+|\S+\.(?:com|org|net)\/\S*/g;
const PERIOD = /(?<![\p{L}\p{N}])period[\s:=-]*(\d{1,3}(?:,\d{3})+|\d+)(?![\p{L}\p{N}])/u;
const PUNCTUATION = /[^\p{L}\p{N}]+/u;

/**
 * @typedef {{name: string, title: string, id: string, facts: string, comments: string, rules: string[], period: number}} Entry
 * @typedef {{word: string, start: RegExp, rule: string, period: number, isNumber: boolean, parts: Term[]}} Term
 * @typedef {{typed: string, whole: string, period: number, terms: Term[], words: Term[]}} Query
 */

/** Without accents, capitals and quotes, and with plain apostrophes and dashes. @param {string} text */
function fold(text) {
  const lower = text.toLowerCase().replaceAll('"', "");
  if (!/[^\n -~]/.test(lower)) return lower;
  return lower.normalize("NFD").replace(/[\p{M}“”„«»]/gu, "").replace(/[‘’]/g, "'").replace(/\p{Pd}/gu, "-");
}

/** @param {string} text */
function wordsOf(text) {
  return text.split(/\s+/).filter(Boolean);
}

/** @param {string} word */
function singularOf(word) {
  if (word === "lives") return "life";
  // "galaxies" and "cookies" both begin with what is left.
  if (/..ies$/.test(word)) return word.slice(0, -"ies".length);
  return word.replace(/(?<=x|ch|sh)es$|(?<=[a-z]{2}[a-rt-z])s$/, "");
}

/** Golly's S23/B36 and 23/36 are B36/S23. @param {string} word */
function withBirthFirst(word) {
  return word.replace(/^s([^/]*)\/b([^/]*)$/, "b$2/s$1").replace(/^(\d*)\/(\d+)$/, "b$2/s$1");
}

/** Only the letters and digits of a folded text. @param {string} text */
function squash(text) {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

/** All that a card's rule is called. @param {Card} card */
function rulesOf(card) {
  const rules = [card.rule, card.rule.split(":")[0], ...(card.element.dataset.ruleNames ?? "").split("|")];
  return rules.filter(Boolean).map((rule) => squash(fold(rule)));
}

/** @param {Card} card @returns {Entry} */
function makeEntry(card) {
  const { element } = card;
  return {
    name: wordsOf(card.name).join(" "),
    title: wordsOf(fold(card.name)).join(" "),
    id: card.id,
    facts: fold(`${card.author} ${textIn(element, ".facts")} ${card.folder}`),
    comments: fold(textIn(element, ".comments")).replace(LINKS, " "),
    rules: rulesOf(card),
    period: card.period,
  };
}

/** @param {string} typed @returns {Term} */
function makeTerm(typed) {
  const word = singularOf(typed.replace(/^'(.+)'$/, "$1").replace(FILE_ENDING, "") || typed);
  const literal = word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const parts = word.split(PUNCTUATION).filter(Boolean);
  // A rule, a speed and a large number mean something only as a whole.
  const fallsApart = parts.length > 0 && parts[0] !== word && !/\/|^[\d,.]+\d$/.test(word);
  const wholeNumber = /\d$/.test(word) ? "(?!\\d)" : "";
  return {
    word,
    start: new RegExp(`(?<![a-z\\d])${literal}${wholeNumber}`),
    rule: squash(withBirthFirst(typed)),
    period: /^p\d+$/.test(word) ? Number(word.slice(1)) : 0,
    isNumber: /^\d+$/.test(word),
    parts: fallsApart ? parts.map(makeTerm) : [],
  };
}

/** Makes one term of the words of a rule's name. @param {string[]} words @param {Set<string>} rules */
function joinRuleWords(words, rules) {
  const terms = [];
  for (let first = 0; first < words.length;) {
    let end = Math.min(first + MOST_RULE_WORDS, words.length);
    while (end > first + 1 && !rules.has(squash(words.slice(first, end).join("")))) end--;
    terms.push(words.slice(first, end).join(" "));
    first = end;
  }
  return terms;
}

/** @param {string} text @param {Set<string>} rules @returns {Query} */
function parseQuery(text, rules) {
  const folded = fold(text);
  const period = PERIOD.exec(folded)?.[1] ?? "0";
  return {
    typed: wordsOf(text).join(" "),
    whole: wordsOf(folded).join(" "),
    period: Number(squash(period)),
    terms: joinRuleWords(wordsOf(folded.replace(PERIOD, " ")).filter(squash), rules).map(makeTerm),
    words: folded.split(PUNCTUATION).filter(Boolean).map(makeTerm),
  };
}

/** @param {Term} term @param {string} text */
function beginsWordIn(term, text) {
  return text.includes(term.word) && term.start.test(text);
}

/** @param {Entry} entry @param {Term} term */
function scoreWholeTerm(entry, term) {
  if (beginsWordIn(term, entry.title)) return SCORES.titleWord;
  if (term.period) return term.period === entry.period ? SCORES.fact : 0;
  if (!term.isNumber && (entry.title.includes(term.word) || entry.id.includes(term.word))) return SCORES.withinTitle;
  if (entry.rules.includes(term.rule) || beginsWordIn(term, entry.facts)) return SCORES.fact;
  return beginsWordIn(term, entry.comments) ? SCORES.comment : 0;
}

/** @param {Entry} entry @param {Term} term */
function scoreTerm(entry, term) {
  const whole = scoreWholeTerm(entry, term);
  if (whole || term.parts.length === 0) return whole;
  return Math.min(...term.parts.map((part) => scoreWholeTerm(entry, part)));
}

/** @param {Entry} entry @param {Query} query */
function scoreTerms(entry, query) {
  if (query.period && query.period !== entry.period) return 0;
  if (query.terms.length === 1 && entry.title === query.terms[0].word) return SCORES.wholeTitle;
  let sum = 1;
  for (const term of query.terms) {
    const score = scoreTerm(entry, term);
    if (!score) return 0;
    sum += score;
  }
  return sum;
}

/** 0 if it does not match. @param {Entry} entry @param {Query} query */
function scoreEntry(entry, query) {
  if (entry.name === query.typed) return SCORES.exactTitle;
  if (entry.title === query.whole) return SCORES.wholeTitle;
  if (query.words.length === 0) return 0;
  const score = scoreTerms(entry, query);
  if (score) return score;
  return query.words.every((word) => beginsWordIn(word, entry.title)) ? SCORES.titleWords : 0;
}

/** @param {string} text @param {Set<string>} rules of all cards @returns {(card: Card) => number} */
function makeScorer(text, rules) {
  if (!text.trim()) return () => 1;
  const query = parseQuery(text, rules);
  return (card) => {
    card.entry ??= makeEntry(card);
    return scoreEntry(card.entry, query);
  };
}
