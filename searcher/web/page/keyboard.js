// The keys that the page's footer lists.
import { box } from "./question.js";

/** @param {number} step */
function moveAmongResults(step) {
  const cards = [...document.querySelectorAll("#asking:not([hidden]) .result")];
  const next = cards.findIndex(card => card.contains(document.activeElement)) + step;
  const link = next < 0 ? box : cards[next] && cards[next].querySelector("a");
  if (link) link.focus();
}

function toggleAnswer() {
  const card = document.activeElement && document.activeElement.closest(".result");
  if (card) card.querySelectorAll("details").forEach(details => { details.open = !details.open; });
}

/** @param {{answerNow: () => void, leaveThread: () => void}} actions */
export function watchKeys({ answerNow, leaveThread }) {
  const toBox = () => {
    leaveThread();
    box.focus();
    box.select();
  };
  /** @param {KeyboardEvent} event */
  const inBox = ({ key, shiftKey }) => {
    if (key === "Enter" && !shiftKey && !box.value.includes("\n")) return answerNow;
    const isAtEnd = key === "ArrowDown" && box.selectionStart === box.textLength;
    return isAtEnd || key === "Escape" ? () => moveAmongResults(1) : null;
  };
  /** @type {Record<string, () => void>} */
  const elsewhere = {
    "/": toBox,
    "j": () => moveAmongResults(1),
    "k": () => moveAmongResults(-1),
    "a": toggleAnswer,
    "Escape": () => box.offsetParent ? box.focus() : leaveThread(),
  };
  document.addEventListener("keydown", event => {
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
    const picksFromMenu = event.target instanceof HTMLSelectElement && !["/", "Escape"].includes(event.key);
    if (isForBrowser || picksFromMenu) return;
    const act = event.target === box ? inBox(event) : elsewhere[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
  // A paste anywhere on the page is meant for the box.
  document.addEventListener("paste", event => {
    if (event.target !== box) toBox();
  }, true);
}
