// Starts the page, and shows what the address and its history entry stand for.
import * as api from "./api.js";
import { answer, answerSoFar, isShortLine } from "./asking.js";
import { titleOf } from "./cards.js";
import { button, byId, showTitle } from "./dom.js";
import { chosenFilters, followIndex, forum, setFilters, solvedOnly, spellFilters } from "./filters.js";
import { focusedStop, restoreFocus } from "./focus.js";
import { listKeys, watchKeys } from "./keyboard.js";
import { showPages } from "./paging.js";
import { Panel } from "./panel.js";
import {
  addressWith, amendPlace, goTo, inAddress, place, questionHere, recordQuestion, returnToResults, settle,
} from "./places.js";
import { box, isShortened, question, setQuestion, watchBox } from "./question.js";
import { goToPost, threadView } from "./thread_view.js";
import { topView } from "./top_view.js";

/** @typedef {import("./asking.js").Request} Request */

const PAUSE_MILLISECONDS = 120;

const results = new Panel(byId("results", HTMLElement));
const thread = new Panel(byId("posts", HTMLElement));
let typingPause = 0;
let scrollingPause = 0;

function currentView() {
  return inAddress("thread") ? "thread" : inAddress("view") === "top" ? "top" : "ask";
}

/** @returns {Request} */
function requestHere() {
  const { error } = place();
  return { ...questionHere(), solved: inAddress("solved"), forum: inAddress("forum"), as: inAddress("as"), error };
}

function fitBox() {
  byId("clear", HTMLElement).hidden = !box.value;
  byId("shortened", HTMLElement).hidden = !isShortened();
  box.classList.toggle("one-line", box.value !== "" && box.textLength < 60 && !box.value.includes("\n"));
}

/** Gives false if something else was asked meanwhile. */
async function showResults({ isTyping = false, mayKeep = false } = {}) {
  const request = requestHere();
  const isTop = currentView() === "top";
  const name = JSON.stringify([request, location.search, place().key]);
  const { pages } = place();
  fitBox();
  showTitle(isTop ? "Common errors" : inAddress("q"));
  byId("common", HTMLAnchorElement).href = addressWith({ view: "top", forum: request.forum });
  if (mayKeep && results.shown === name) return true;
  /** @type {import("./panel.js").Load} */
  const load = signal => isTop
    ? topView({ filter: spellFilters(request), signal }, request.forum, inAddress("unanswered") === "1")
    : (isTyping ? answerSoFar : answer)({ request, signal, ask });
  if (!await results.show(name, load, showPlace)) return false;
  const summary = results.element.querySelector(".summary, h2");
  byId("summary", HTMLElement).textContent = summary && summary.textContent;
  await showPages(results.element, pages);
  listKeys();
  followIndex();
  return results.shown === name;
}

function showThread() {
  const name = inAddress("thread");
  thread.element.replaceChildren();
  followIndex();
  return thread.show(name, async signal => {
    const whole = await api.thread(name, signal);
    showTitle(titleOf(whole));
    return threadView(whole, signal);
  }, showPlace);
}

async function showPlace() {
  const { scroll, focus } = place();
  const view = currentView();
  clearTimeout(typingPause);
  settle();
  document.body.dataset.view = view;
  (view === "thread" ? results : thread).pending.abort();
  if (view !== "thread") {
    setQuestion(questionHere());
    setFilters(requestHere());
    if (focus < 0) box.focus({ preventScroll: true });
  }
  const address = location.href;
  await (view === "thread" ? showThread() : showResults({ mayKeep: true }));
  if (location.href !== address) return;
  scrollTo(0, scroll);
  restoreFocus(focus);
  if (view === "thread" && scroll === 0) goToPost(inAddress("post"));
  listKeys();
}

/**
 * Takes the box and the filters as they are now.
 * @param {string} as
 */
function record(as) {
  clearTimeout(typingPause);
  const asked = question();
  const q = !asked.isPasted && isShortLine(asked.text) ? asked.text.trim() : "";
  const view = { view: inAddress("view"), unanswered: inAddress("unanswered") };
  recordQuestion(asked, addressWith({ ...view, q, as, ...chosenFilters() }));
}

/** @param {Partial<Request>} changes */
async function ask(changes) {
  const request = { ...requestHere(), ...question(), ...chosenFilters(), error: 0, ...changes };
  setQuestion(request);
  setFilters(request);
  settle();
  record(request.as);
  amendPlace({ error: request.error, pages: 0 });
  const hadFocus = results.element.contains(document.activeElement);
  if (hadFocus && "text" in changes) box.focus();
  if (await showResults() && hadFocus) restoreFocus(document.activeElement === box ? -1 : 0);
}

/** @param {{isTyped: boolean, isNew: boolean}} change */
function boxChanged({ isTyped, isNew }) {
  results.outdate();
  if (!isTyped) settle();
  // Straight away, so that the old choice is not taken up by a later key.
  if (isNew) record("");
  clearTimeout(typingPause);
  typingPause = setTimeout(() => {
    record(inAddress("as"));
    showResults({ isTyping: isTyped });
  }, isTyped ? PAUSE_MILLISECONDS : 0);
}

function recordPosition() {
  amendPlace({ scroll: scrollY, focus: focusedStop() });
}

/** @param {() => void} move */
function travel(move) {
  recordPosition();
  move();
  showPlace();
}

function leaveThread() {
  travel(returnToResults);
}

function toBox() {
  if (currentView() === "thread") returnToResults();
  if (currentView() === "top") goTo(addressWith({ forum: forum.value }));
  amendPlace({ scroll: 0, focus: -1 });
  showPlace();
  box.focus();
  box.select();
}

document.addEventListener("click", event => {
  const link = event.target instanceof Element && event.target.closest("a.inside");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.href !== location.href) travel(() => goTo(link.href));
  else goToPost(inAddress("post"));
});
for (const type of ["scroll", "focusin"]) {
  addEventListener(type, () => {
    clearTimeout(scrollingPause);
    scrollingPause = setTimeout(() => document.querySelector("[aria-busy]") || recordPosition(), PAUSE_MILLISECONDS);
  });
}
addEventListener("popstate", showPlace);
addEventListener("focus", followIndex);
forum.addEventListener("focus", followIndex);
watchKeys({ answerNow: () => ask({}), toBox, leaveThread });
watchBox(boxChanged);
for (const filter of [solvedOnly, forum]) filter.addEventListener("change", () => ask({}));
byId("clear", HTMLElement).addEventListener("click", () => {
  box.focus();
  ask({ text: "", isPasted: false, as: "" });
});
byId("thread", HTMLElement).prepend(button("button.quiet", "← Back to the search", leaveThread));

history.scrollRestoration = "manual";
// Somebody may have pasted before this script arrived.
if (box.value && currentView() === "ask") ask({ text: box.value, isPasted: true });
else showPlace();
