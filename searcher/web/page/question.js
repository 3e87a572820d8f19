// What is in the box, and whether it is an error or keywords.
import { byId } from "./dom.js";

/** The server uses the last 1 MiB. This is a little more, and below its limit on a body in any script. */
const SENT_CHARACTERS = 1100000;
/** A browser takes minutes to lay out a whole training log. */
const SHOWN_CHARACTERS = 30000;
const LONGEST_KEYWORDS = 200;
export const box = byId("box", HTMLTextAreaElement);
export const solvedOnly = byId("solved", HTMLInputElement);
export const forum = byId("forum", HTMLSelectElement);

export const question = {
  /** Some of it was not typed, so it stays out of the address unless the user asks for a link. */
  isPasted: false,
  /** @type {?("error" | "keywords")} What the user said it is. */
  chosenKind: null,
  /** The part of a long paste that comes before what the box shows. */
  unshown: "",
};

/**
 * @param {string} text
 * @param {boolean} isPasted
 * @param {typeof question.chosenKind} kind
 */
export function setQuestion(text, isPasted, kind) {
  box.value = text.slice(-SHOWN_CHARACTERS);
  Object.assign(question, { isPasted, chosenKind: kind, unshown: text.slice(-SENT_CHARACTERS, -SHOWN_CHARACTERS) });
}

export function questionText() {
  return (question.unshown + box.value).slice(-SENT_CHARACTERS).trim();
}

/**
 * Gives the menu's entry for a forum, which is added if it is new.
 * @param {string} name
 */
export function forumOption(name) {
  return [...forum.options].find(option => option.value.toLowerCase() === name.toLowerCase()) ||
    forum.appendChild(new Option(name, name));
}

export function filterText() {
  return [solvedOnly.checked && "status:solved", forum.value && `forum:${forum.value}`].filter(Boolean).join(" ");
}

/** @param {string} text */
export function couldBeKeywords(text) {
  return !text.includes("\n") && text.length <= LONGEST_KEYWORDS;
}

/** @param {() => void} changed */
export function watchBox(changed) {
  let isReplacingAll = false;
  box.addEventListener("beforeinput", () => {
    isReplacingAll = box.selectionEnd - box.selectionStart === box.textLength;
  });
  box.addEventListener("input", event => {
    if (isReplacingAll || !box.value) Object.assign(question, { isPasted: false, chosenKind: null, unshown: "" });
    isReplacingAll = false;
    // One key gives one character, or a few through an input method. Undo can bring a paste back.
    const { inputType = "", data = "" } = /** @type {InputEvent} */ (event);
    const isTyped = /^(delete|insertCompositionText|insertLineBreak)/.test(inputType) ||
      (inputType === "insertText" && (data || "").length <= 2);
    if (!isTyped) Object.assign(question, { isPasted: true, chosenKind: null });
    changed();
  });
  // On the document, since a paste that was aimed elsewhere ends up in the box too.
  document.addEventListener("paste", event => {
    const text = event.clipboardData ? event.clipboardData.getData("text") : "";
    if (text.length <= SHOWN_CHARACTERS) return;
    event.preventDefault();
    setQuestion(text, true, null);
    box.scrollTop = box.scrollHeight;
    changed();
  });
}
