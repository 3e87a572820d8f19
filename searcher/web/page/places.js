// The browser's history. An address holds only what was typed, and an entry only a key to its question.

/**
 * @typedef {{text: string, isPasted: boolean}} Question
 * @typedef {object} Place
 * @property {number} key
 * @property {number} error Which of the paste's errors is shown.
 * @property {number} pages How often "Show more" was pressed.
 * @property {number} scroll
 * @property {number} focus Among the stops of `j` and `k`; -1 for none.
 * @property {{address: string, place: Place}} [from] For a thread, the results that it was reached from.
 */

/** A question that has stood for this long is one to come back to. */
const SETTLING_MILLISECONDS = 2000;
/** A browser gives a tab room for about 2.5 million. */
const STORED_CHARACTERS = 2000000;
const STORED_QUESTIONS = 50;

/** @type {Place} */
const START = { key: 0, error: 0, pages: 0, scroll: 0, focus: -1 };
/** @type {[number, Question][]} The newest first. */
let questions = inTab(storage => JSON.parse(storage.getItem("questions") || "[]")) || [];
let settlesAt = 0;

/**
 * Where storage is turned off, a question lasts until the next reload.
 * @param {(storage: Storage) => any} use
 */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/**
 * @param {number} key
 * @param {Question} question
 */
function keep(key, question) {
  let room = STORED_CHARACTERS;
  questions = questions.filter(([other]) => other !== key).slice(0, STORED_QUESTIONS);
  questions.unshift([key, question]);
  const stored = questions.filter(([, { text }]) => (room -= text.length) > 0);
  inTab(storage => storage.setItem("questions", JSON.stringify(stored)));
}

/** @param {string} name */
export function inAddress(name) {
  return new URLSearchParams(location.search).get(name) || "";
}

/** @param {Record<string, string>} fields Empty ones are left out. */
export function addressWith(fields) {
  const address = new URL(location.pathname, location.href);
  address.search = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return address.href;
}

/** @returns {Place} */
export function place() {
  return { ...START, ...history.state };
}

/** @param {Partial<Place>} changes */
export function amendPlace(changes) {
  history.replaceState({ ...place(), ...changes }, "");
}

/** @returns {Question} */
export function questionHere() {
  const kept = questions.find(([key]) => key === place().key);
  return kept ? kept[1] : { text: inAddress("q"), isPasted: false };
}

/** Gives the next question an entry of its own. */
export function settle() {
  settlesAt = 0;
}

/**
 * @param {Question} question
 * @param {string} address
 */
export function recordQuestion(question, address) {
  const last = questionHere();
  if (last.text === question.text && address === location.href) return;
  const isNew = last.text !== question.text;
  const startsEntry = isNew && last.text !== "" && Date.now() >= settlesAt;
  const key = !startsEntry && place().key || Math.random();
  if (isNew) settlesAt = Date.now() + SETTLING_MILLISECONDS;
  history[startsEntry ? "pushState" : "replaceState"]({ ...START, key }, "", address);
  keep(key, question);
}

/** @param {string} address */
export function goTo(address) {
  const isThread = new URL(address).searchParams.has("thread");
  const from = inAddress("thread") ? place().from : { address: location.href, place: place() };
  settle();
  history.pushState({ ...START, from: isThread ? from : undefined }, "", address);
}

export function returnToResults() {
  const { from = { address: addressWith({}), place: START } } = place();
  history.pushState(from.place, "", from.address);
}
