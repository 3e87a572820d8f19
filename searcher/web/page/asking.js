// Answers what is in the box, and keeps the address in step with it.
import * as api from "./api.js";
import { button, byId, copy, counted, failure, make, present, showTitle } from "./dom.js";
import { emptyView } from "./empty_view.js";
import { matchView, SHOWN_MATCHES } from "./match_view.js";
import { recordSearch, settle, threadInAddress } from "./places.js";
import {
  box, couldBeKeywords, filterText, forum, forumOption, question, questionText, setQuestion, solvedOnly,
} from "./question.js";
import { searchView } from "./search_view.js";

/** @typedef {{summary: string, content: import("./dom.js").Child[], keywords?: string}} View */

const results = byId("results", HTMLElement);
let pending = new AbortController();

/** @param {string} keywords */
function addressOf(keywords) {
  const fields = { q: keywords, solved: solvedOnly.checked ? "1" : "", forum: forum.value };
  const address = new URL(location.pathname, location.href);
  address.search = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return address.href;
}

/**
 * @param {string} text
 * @param {boolean} isPasted
 */
export function ask(text, isPasted) {
  setQuestion(text, isPasted, isPasted ? null : "keywords");
  settle();
  box.focus();
  answer();
}

/**
 * @param {"error" | "keywords"} kind
 * @param {string} label
 */
function kindButton(kind, label) {
  return button("button.quiet", label, () => {
    question.chosenKind = kind;
    box.focus();
    answer();
  });
}

/**
 * @param {string} summary
 * @param {number} milliseconds
 * @param {...import("./dom.js").Child} actions
 */
function statusRow(summary, milliseconds, ...actions) {
  return make("div.row", make("span.faint", `${summary} · ${Math.ceil(milliseconds)} ms`), make("span.facts", actions));
}

/**
 * @param {string} text
 * @param {api.Scope} scope
 * @returns {Promise<View>}
 */
async function findKeywords(text, scope) {
  /** @param {number} offset */
  const fetchFrom = offset => api.search(text, scope, offset);
  const reply = await fetchFrom(0);
  const { summary, content } = searchView(reply, fetchFrom, query => ask(query, question.isPasted));
  const row = statusRow(summary, reply.took_ms, kindButton("error", "Match as an error"),
    button("button.quiet", "Copy link", pressed => copy(addressOf(text), pressed)));
  return { summary, content: [row, ...content], keywords: text };
}

/**
 * @param {string} text
 * @param {api.Scope} scope
 * @returns {Promise<View>}
 */
async function find(text, scope) {
  const isShort = couldBeKeywords(text);
  if (question.chosenKind === "keywords" && !text.includes("\n")) return findKeywords(text, scope);
  /** @type {(limit: number, withWeak: boolean) => Promise<api.MatchReply>} */
  const fetchUpTo = (limit, withWeak) => api.match(text, scope, limit, withWeak);
  const reply = await fetchUpTo(SHOWN_MATCHES + 1, false);
  if (isShort && !question.chosenKind && reply.reads_as === "keywords") return findKeywords(text, scope);
  const { summary, content: [understood, ...rest] } = matchView(reply, text, fetchUpTo);
  const row = statusRow(summary, reply.took_ms, isShort && kindButton("keywords", "Search as keywords"));
  return { summary, content: [understood, row, ...rest] };
}

/** Also says what the index holds. */
export async function readStatus() {
  const status = await api.status();
  for (const { name } of status.forums) forumOption(name).text = name;
  const from = status.forums.length === 1 ? status.forums[0].name : counted(status.forums.length, "forum");
  byId("holdings", HTMLElement).textContent = `${counted(status.threads, "thread")} from ${from}`;
  return status;
}

/** @returns {Promise<View>} */
async function suggest() {
  const [example, status] = await Promise.all([api.example(), readStatus()]);
  return { summary: "", content: [emptyView(example, status.threads, ask)] };
}

/** @param {View} view */
function show({ summary, content }) {
  const hadFocus = results.contains(document.activeElement);
  results.replaceChildren(...present(content));
  results.removeAttribute("aria-busy");
  byId("summary", HTMLElement).textContent = summary;
  if (hadFocus) (results.querySelector("a") || box).focus();
}

export async function answer() {
  pending.abort();
  pending = new AbortController();
  const scope = { filter: filterText(), signal: pending.signal };
  const text = questionText();
  const { isPasted, chosenKind } = question;
  byId("clear", HTMLElement).hidden = !box.value;
  byId("shortened", HTMLElement).hidden = !question.unshown;
  box.classList.toggle("one-line", text !== "" && text.length < 60 && !box.value.includes("\n"));
  results.setAttribute("aria-busy", "true");

  /** @type {View} */
  const view = await (text ? find(text, scope) : suggest()).catch(error => (
    { summary: "That did not work", content: [failure(error)], keywords: chosenKind === "keywords" ? text : "" }));
  if (scope.signal.aborted) return;
  show(view);
  if (threadInAddress()) return;
  const keywords = !isPasted && view.keywords || "";
  recordSearch({ text, isPasted, chosenKind }, addressOf(keywords));
  showTitle(keywords);
}
