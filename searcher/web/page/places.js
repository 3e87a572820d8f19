// The browser's history. A browser writes it to disk, so an entry holds only a key, and its question stays in memory.

/**
 * An entry for a thread also names the search that it was opened from.
 * @typedef {{key: number, searchAddress: string, searchScroll: number, threadScroll: number}} Place
 * @typedef {{text: string, isPasted: boolean, chosenKind: ?("error" | "keywords")}} Asked
 */

/** A question that has stood for this long is one to come back to. */
const SETTLING_MILLISECONDS = 2000;

/** @type {Map<number, Asked>} */
const questions = new Map();
let settlesAt = 0;
let shownSearch = "";

export function threadInAddress() {
  return new URLSearchParams(location.search).get("thread");
}

/** @returns {Place} */
export function place() {
  const searchAddress = threadInAddress() ? location.pathname : location.href;
  return history.state || { key: 0, searchAddress, searchScroll: 0, threadScroll: 0 };
}

export function rememberedQuestion() {
  return questions.get(place().key);
}

/** Gives the next question an entry of its own. */
export function settle() {
  settlesAt = 0;
}

/**
 * @param {Asked} asked
 * @param {string} searchAddress
 */
export function recordSearch(asked, searchAddress) {
  const last = rememberedQuestion();
  const hasChanged = last !== undefined && last.text !== asked.text;
  const startsEntry = hasChanged && last.text !== "" && Date.now() >= settlesAt;
  const key = last && !startsEntry ? place().key : Math.random();
  if (hasChanged) settlesAt = Date.now() + SETTLING_MILLISECONDS;
  history[startsEntry ? "pushState" : "replaceState"]({ ...place(), key, searchAddress }, "", searchAddress);
  questions.set(key, asked);
  shownSearch = key + searchAddress;
}

/** Whether the results on the page are those of this entry. */
export function isSearchShown() {
  return shownSearch === place().key + place().searchAddress;
}

export function recordScroll() {
  history.replaceState({ ...place(), [threadInAddress() ? "threadScroll" : "searchScroll"]: scrollY }, "");
}

/** @param {string} address Of a thread, or of the search that it was opened from. */
export function goTo(address) {
  recordScroll();
  settle();
  history.pushState({ ...place(), threadScroll: 0 }, "", address);
}
