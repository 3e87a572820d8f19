// What is in the box, and whether it is an error or keywords.
import { byId } from "./dom.js";

/** The server uses the last 1 MiB. This is a little more, and below its limit on a body in any script. */
const KEPT_CHARACTERS = 1100000;
const LONGEST_KEYWORDS = 200;

export const box = byId("box", HTMLTextAreaElement);
export const solvedOnly = byId("solved", HTMLInputElement);
export const forum = byId("forum", HTMLSelectElement);

export const question = {
  /** Some of it was not typed, so it stays out of the address unless the user asks for a link. */
  isPasted: false,
  /** @type {?("error" | "keywords")} What the user said it is. */
  chosenKind: null,
};

/**
 * @param {string} text
 * @param {boolean} isPasted
 * @param {typeof question.chosenKind} kind
 */
export function setQuestion(text, isPasted, kind) {
  box.value = text;
  Object.assign(question, { isPasted, chosenKind: kind });
}

/** @param {string} name */
export function offerForum(name) {
  if (![...forum.options].some(option => option.value === name)) forum.add(new Option(name, name));
}

export function filterText() {
  return [solvedOnly.checked && "status:solved", forum.value && `forum:${forum.value}`].filter(Boolean).join(" ");
}

/** @param {string} text */
export function couldBeKeywords(text) {
  return !text.includes("\n") && text.length <= LONGEST_KEYWORDS;
}

/**
 * For one short line. People type "cuda error" as keywords, and paste a bare message as an error.
 * @param {import("./api.js").MatchReply} reply
 */
export function readsAsError({ error, results }) {
  if (!question.isPasted) return Boolean(error && error.type && error.message && box.value.includes(": "));
  const isKnownSentence = box.value.split(" ").length > 5 && results.some(one => one.match !== "weak");
  return Boolean(error && error.message) || isKnownSentence;
}

/** @param {() => void} changed */
export function watchBox(changed) {
  let isReplacingAll = false;
  box.addEventListener("beforeinput", () => {
    isReplacingAll = box.selectionEnd - box.selectionStart === box.textLength;
  });
  box.addEventListener("input", event => {
    if (isReplacingAll || !box.value) Object.assign(question, { isPasted: false, chosenKind: null });
    isReplacingAll = false;
    // One key gives one character, or a few through an input method. Undo can bring a paste back.
    const { inputType = "", data = "" } = /** @type {InputEvent} */ (event);
    const isTyped = /^(delete|insertCompositionText|insertLineBreak)/.test(inputType) ||
      (inputType === "insertText" && (data || "").length <= 2);
    if (!isTyped) Object.assign(question, { isPasted: true, chosenKind: null });
    changed();
  });
  // A browser takes minutes to lay out a whole training log.
  box.addEventListener("paste", event => {
    const text = event.clipboardData ? event.clipboardData.getData("text") : "";
    if (text.length <= KEPT_CHARACTERS) return;
    event.preventDefault();
    setQuestion(text.slice(-KEPT_CHARACTERS), true, null);
    changed();
  });
}

export function questionText() {
  return box.value.slice(-KEPT_CHARACTERS).trim();
}
