// Answers what is in the box, and keeps the address in step with it.
import * as api from "./api.js";
import { button, byId, copy, counted, failure, make, present } from "./dom.js";
import { emptyView } from "./empty_view.js";
import { matchView } from "./match_view.js";
import {
  box, couldBeKeywords, filterText, forum, offerForum, question, questionText, readsAsError, setQuestion, solvedOnly,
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
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
async function findKeywords(text, signal) {
  const filter = filterText();
  /** @param {number} offset */
  const fetchFrom = offset => api.search(`${filter} ${text}`.trim(), offset, signal);
  const reply = await fetchFrom(0);
  if (reply.did_you_mean) reply.did_you_mean = reply.did_you_mean.replace(filter, "").trim();
  const { summary, content } = searchView(reply, fetchFrom, query => ask(query, question.isPasted));
  const row = statusRow(summary, reply.took_ms, kindButton("error", "Match as an error"),
    button("button.quiet", "Copy link", pressed => copy(addressOf(text), pressed)));
  return { summary, content: [row, ...content], keywords: text };
}

/**
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<View>}
 */
async function find(text, signal) {
  const isShort = couldBeKeywords(text);
  if (question.chosenKind === "keywords" && !text.includes("\n")) return findKeywords(text, signal);
  const reply = await api.match(text, filterText(), signal);
  if (isShort && !question.chosenKind && !readsAsError(reply)) return findKeywords(text, signal);
  const { summary, content: [understood, ...rest] } = matchView(reply, text, filterText() !== "");
  const row = statusRow(summary, reply.took_ms, isShort && kindButton("keywords", "Search as keywords"));
  return { summary, content: [understood, row, ...rest] };
}

/** Also says what the index holds. */
export async function readStatus() {
  const status = await api.status();
  status.forums.forEach(one => offerForum(one.name));
  const from = status.forums.length === 1 ? status.forums[0].name : counted(status.forums.length, "forum");
  byId("holdings", HTMLElement).textContent = `${counted(status.threads, "thread")} from ${from}`;
  return status;
}

/** @returns {Promise<View>} */
async function suggest() {
  const [example, status] = await Promise.all([api.example(), readStatus()]);
  return { summary: "", content: [emptyView(example, status.threads, ask)] };
}

export async function answer() {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  const text = questionText();
  const { isPasted } = question;
  byId("clear", HTMLElement).hidden = !box.value;
  box.classList.toggle("one-line", text !== "" && text.length < 60 && !box.value.includes("\n"));
  results.setAttribute("aria-busy", "true");

  /** @type {View} */
  const view = await (text ? find(text, signal) : suggest()).catch(error => (
    { summary: "That did not work", content: [failure(error)] }));
  if (signal.aborted) return;
  results.replaceChildren(...present(view.content));
  results.removeAttribute("aria-busy");
  byId("summary", HTMLElement).textContent = view.summary;
  if (!byId("asking", HTMLElement).hidden) history.replaceState(null, "", addressOf(!isPasted && view.keywords || ""));
}
