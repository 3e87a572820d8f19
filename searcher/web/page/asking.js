// Turns a question into what the results show.
import * as api from "./api.js";
import { button, copy, make, sentence } from "./dom.js";
import { emptyView } from "./empty_view.js";
import { readStatus, spellFilters } from "./filters.js";
import { matchView, SHOWN_MATCHES } from "./match_view.js";
import { addressWith } from "./places.js";
import { searchView } from "./search_view.js";

/**
 * `as` is "keywords" or "match" if the user chose; otherwise the server says what the text is.
 * @typedef {import("./places.js").Question & import("./filters.js").Filters & {as: string, error: number}} Request
 * @typedef {{request: Request, signal: AbortSignal, ask: (changes: Partial<Request>) => void}} Asking
 * @typedef {import("./dom.js").Child} Child
 */

const LONGEST_LINE = 200;
const TYPED_FILTER = /(?:^|\s)-?(?:status|forum|category|tags?|user|before|after|in|error):(?:"[^"]*"|\S+)/gi;

/** @param {string} text */
export function isShortLine(text) {
  return !text.trim().includes("\n") && text.length <= LONGEST_LINE;
}

/** @param {Asking} asking */
function scopeOf({ request, signal }) {
  return { filter: spellFilters(request), signal };
}

/**
 * @param {string} summary
 * @param {number} milliseconds
 * @param {...Child} actions
 */
function statusRow(summary, milliseconds, ...actions) {
  return make("div.row", make("span.faint", make("span.summary", summary), ` · ${Math.ceil(milliseconds)} ms`),
    make("span.facts", actions));
}

/**
 * A button for each filter without which something is found.
 * @param {Asking} asking
 * @param {string[]} typed
 * @param {(without: Asking) => Promise<{results: unknown[]}>} find
 */
async function filtersToDrop(asking, typed, find) {
  const { text, solved, forum } = asking.request;
  /** @param {string[]} filters */
  const textWithout = filters => filters.reduce((rest, filter) => rest.replace(filter, ""), text).trim();
  /** @type {{label: string, changes: Partial<Request>}[]} */
  const drops = typed.slice(0, 3).map(one => ({ label: `Drop ${one.trim()}`, changes: { text: textWithout([one]) } }));
  if (solved) drops.push({ label: "Include unsolved threads", changes: { solved: "" } });
  if (forum) drops.push({ label: "Search all forums", changes: { forum: "" } });
  const all = { label: "Drop all filters", changes: { text: textWithout(typed), solved: "", forum: "" } };
  const buttons = await Promise.all([...drops, ...drops.length > 1 ? [all] : []].map(async ({ label, changes }) => {
    const { results } = await find({ ...asking, request: { ...asking.request, ...changes } })
      .catch(() => ({ results: [] }));
    return results.length > 0 && button("button.stop", label, () => asking.ask(changes));
  }));
  return buttons.filter(Boolean);
}

/**
 * @param {Asking} asking
 * @returns {Promise<Child[]>}
 */
async function findKeywords(asking) {
  const { request: { text, solved, forum, as }, ask } = asking;
  const find = (/** @type {Asking} */ one, offset = 0) => api.search(one.request.text, scopeOf(one), offset);
  const reply = await find(asking);
  const typed = text.match(TYPED_FILTER) || [];
  /** @param {string} selector */
  const inWords = selector => button(selector, "Ask in words",
    () => ask({ as: "match", text: text.replace(TYPED_FILTER, "").trim() || text }));
  const ways = reply.results.length > 0 ? [] : [...await filtersToDrop(asking, typed, find), inWords("button.stop")];
  const { summary, content } = searchView(reply, offset => find(asking, offset), query => ask({ text: query }), ways);
  const address = addressWith({ q: text, as, solved, forum });
  const link = button("button.quiet", "Copy link", pressed => copy(address, pressed));
  return [statusRow(summary, reply.took_ms, ways.length === 0 && inWords("button.quiet"), link), ...content];
}

/**
 * The message without its type, numbers and paths, to reword.
 * @param {api.ParsedError} error
 */
function wordsOf({ message }) {
  return message.split(/\s+/).map(word => word.replace(/^\W+|\W+$/g, "")).filter(word => /^[^\d/\\:]+$/.test(word))
    .slice(0, 12).join(" ");
}

/**
 * @param {Asking} asking
 * @returns {Promise<Child[]>}
 */
async function findThreads(asking) {
  const { request, ask } = asking;
  if (request.as === "keywords" && isShortLine(request.text)) return findKeywords(asking);
  const find = (/** @type {Asking} */ one, limit = 1, all = false) => api.match(request.text, scopeOf(one), limit, all);
  const reply = await find(asking, SHOWN_MATCHES + 1);
  if (reply.reads_as === "keywords" && !request.as) return findKeywords(asking);
  const finding = reply.other_errors[request.error - 1] || reply;
  const { error, results, markdown } = finding;
  const drops = results.length > 0 || finding !== reply ? [] : await filtersToDrop(asking, [], find);
  const inWords = error &&
    button("button.stop", "Ask in words", () => ask({ text: wordsOf(error), isPasted: true, as: "match" }));
  const { summary, heading, content } = matchView(reply, finding, {
    paste: request.text, drops, inWords, pick: at => ask({ error: at }),
    fetchUpTo: (limit, all) => find(asking, limit, all),
  });
  return [heading, statusRow(summary, reply.took_ms,
    isShortLine(request.text) && button("button.quiet", "Search as keywords", () => ask({ as: "keywords" })),
    results.some(result => !result.private) &&
      button("button.quiet", "Copy as a reply", pressed => copy(markdown, pressed))), ...content];
}

/**
 * @param {Asking} asking
 * @returns {Promise<Child[]>}
 */
export async function answer(asking) {
  const { request, signal, ask } = asking;
  if (request.text.trim()) return findThreads(asking);
  const [example, status] = await Promise.all([api.example(request.forum, signal), readStatus()]);
  return [emptyView(example, status.threads, (text, isPasted) => ask({ text, isPasted, as: "" }))];
}

/**
 * While somebody types, a filter such as `status:sol` is unfinished rather than wrong.
 * @param {Asking} asking
 * @returns {Promise<Child[]>}
 */
export function answerSoFar(asking) {
  return answer(asking).catch(async refusal => {
    if (!(refusal instanceof api.Refusal)) throw refusal;
    const text = asking.request.text.replace(/\S*$/, "").trim();
    const soFar = text ? await answer({ ...asking, request: { ...asking.request, text } }).catch(() => []) : [];
    return [make("p.faint.hint", sentence(refusal.message)), ...soFar];
  });
}
