// Starts the page, and moves between the results and a whole thread.
import * as api from "./api.js";
import { answer, ask, readStatus } from "./asking.js";
import { titleOf } from "./cards.js";
import { button, byId, failure, present } from "./dom.js";
import { watchKeys } from "./keyboard.js";
import { box, forum, offerForum, setQuestion, solvedOnly, watchBox } from "./question.js";
import { threadView } from "./thread_view.js";

const PAUSE_MILLISECONDS = 120;

const asking = byId("asking", HTMLElement);
const threadSection = byId("thread", HTMLElement);
/** Where the user was among the results. */
let left = { focus: /** @type {HTMLElement} */ (box), scroll: 0 };
let timer = 0;

function threadInAddress() {
  return new URLSearchParams(location.search).get("thread");
}

/** Steps back over the threads that were opened from the results; one opened by its address has nothing behind it. */
function leaveThread() {
  if (threadSection.hidden) return;
  if (history.state) return history.go(-history.state.depth);
  history.pushState(null, "", location.pathname);
  showAddress();
}

/** @param {string} name */
async function showThread(name) {
  const thread = await api.thread(name).catch(error => failure(error));
  if (threadInAddress() !== name) return;
  const content = thread instanceof HTMLElement ? [thread] : threadView(thread);
  threadSection.replaceChildren(button("button.quiet", "← Back to the search", leaveThread));
  for (const part of present(content)) threadSection.append(part);
  if (!(thread instanceof HTMLElement)) document.title = `${titleOf(thread)} · priorfix`;
  [asking.hidden, threadSection.hidden] = [true, false];
  const heading = threadSection.querySelector("h1");
  if (heading) heading.focus();
  scrollTo(0, 0);
}

function showAddress() {
  const name = threadInAddress();
  if (name) return showThread(name);
  [asking.hidden, threadSection.hidden] = [false, true];
  document.title = "priorfix";
  if (!byId("results", HTMLElement).hasChildNodes()) return takeQuestionFromAddress();
  left.focus.focus();
  scrollTo(0, left.scroll);
}

function takeQuestionFromAddress() {
  const fields = new URLSearchParams(location.search);
  const [keywords, chosenForum] = [fields.get("q"), fields.get("forum") || ""];
  solvedOnly.checked = fields.get("solved") === "1";
  offerForum(chosenForum);
  forum.value = chosenForum;
  // Somebody may have pasted before this script arrived.
  setQuestion(keywords || box.value, !keywords && box.value !== "", keywords ? "keywords" : null);
  box.focus();
  return answer();
}

document.addEventListener("click", event => {
  const link = event.target instanceof Element && event.target.closest("a.inside");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.href === location.href) return;
  if (threadSection.hidden) left = { focus: link, scroll: scrollY };
  const depth = threadSection.hidden ? 1 : history.state && history.state.depth + 1;
  history.pushState(depth ? { depth } : null, "", link.href);
  showAddress();
});
addEventListener("popstate", showAddress);
watchBox(() => {
  clearTimeout(timer);
  timer = setTimeout(answer, PAUSE_MILLISECONDS);
});
watchKeys({ answerNow: answer, leaveThread });
for (const filter of [solvedOnly, forum]) filter.addEventListener("change", answer);
byId("clear", HTMLElement).addEventListener("click", () => ask("", false));

history.scrollRestoration = "manual";
// If this fails so does the next request, which says why.
if (location.search) readStatus().catch(() => null);
showAddress();
