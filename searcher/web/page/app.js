// Starts the page, and moves between the results and a whole thread.
import * as api from "./api.js";
import { answer, ask, readStatus } from "./asking.js";
import { titleOf } from "./cards.js";
import { button, byId, failure, present, showTitle } from "./dom.js";
import { watchKeys } from "./keyboard.js";
import { goTo, isSearchShown, place, recordScroll, rememberedQuestion, settle, threadInAddress } from "./places.js";
import { box, forum, forumOption, setQuestion, solvedOnly, watchBox } from "./question.js";
import { threadView } from "./thread_view.js";

const PAUSE_MILLISECONDS = 120;

const asking = byId("asking", HTMLElement);
const threadSection = byId("thread", HTMLElement);
/** @type {HTMLElement} The link by which the user left the results. */
let exit = box;

/** @param {() => void} act */
function afterPause(act) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, PAUSE_MILLISECONDS);
  };
}

function leaveThread() {
  if (!threadInAddress()) return;
  goTo(place().searchAddress);
  showAddress();
}

/** @param {string} name */
async function showThread(name) {
  const { threadScroll } = place();
  const thread = await api.thread(name).catch(error => failure(error));
  if (threadInAddress() !== name) return;
  const hasFailed = thread instanceof HTMLElement;
  const back = button("button.quiet", "← Back to the search", leaveThread);
  threadSection.replaceChildren(back);
  for (const part of present(hasFailed ? [thread] : threadView(thread))) threadSection.append(part);
  showTitle(hasFailed ? null : titleOf(thread));
  [asking.hidden, threadSection.hidden] = [true, false];
  (threadSection.querySelector("h1") || back).focus();
  scrollTo(0, threadScroll);
}

/** @param {URLSearchParams} fields */
function takeQuestion(fields) {
  solvedOnly.checked = fields.get("solved") === "1";
  forumOption(fields.get("forum") || "").selected = true;
  const keywords = fields.get("q") || "";
  const { text, isPasted, chosenKind } =
    rememberedQuestion() || { text: keywords, isPasted: false, chosenKind: keywords ? "keywords" : null };
  setQuestion(text, isPasted, chosenKind);
}

async function showAddress() {
  const name = threadInAddress();
  if (name) return showThread(name);
  [asking.hidden, threadSection.hidden] = [false, true];
  const { searchScroll } = place();
  const fields = new URLSearchParams(location.search);
  showTitle(fields.get("q"));
  settle();
  if (isSearchShown()) {
    (exit.isConnected ? exit : box).focus();
  } else {
    takeQuestion(fields);
    box.focus();
    await answer();
  }
  scrollTo(0, searchScroll);
}

document.addEventListener("click", event => {
  const link = event.target instanceof Element && event.target.closest("a.inside");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.href === location.href) return;
  if (threadSection.hidden) exit = link;
  goTo(link.href);
  showAddress();
});
addEventListener("popstate", showAddress);
addEventListener("scroll", afterPause(recordScroll));
watchBox(afterPause(answer));
watchKeys({ answerNow: () => answer().then(settle), leaveThread });
for (const filter of [solvedOnly, forum]) filter.addEventListener("change", answer);
byId("clear", HTMLElement).addEventListener("click", () => ask("", false));

history.scrollRestoration = "manual";
// If this fails so does the next request, which says why.
if (location.search || box.value) readStatus().catch(() => null);
// Somebody may have pasted before this script arrived.
if (box.value && !threadInAddress()) ask(box.value, true);
else showAddress();
