// The threads that keywords found.
import { facts, foldedAnswers, resultCard, STOPPED, titleOf } from "./cards.js";
import { button, counted, make, marked, notice, sentence } from "./dom.js";
import { moreButton } from "./paging.js";

/** @typedef {import("./api.js").SearchReply} SearchReply */
/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {import("./api.js").SearchResult} result
 * @param {boolean} open
 */
function card(result, open) {
  return resultCard(result, result.title ? marked(result.title_parts) : titleOf(result), facts(result),
    result.snippet_parts.length > 0 && make("p", marked(result.snippet_parts)),
    result.missing && make("p.faint", `Lacks: ${result.missing.join(", ")}`),
    ...foldedAnswers(result, open));
}

/**
 * @param {SearchReply} reply
 * @param {number} offset
 * @param {(offset: number) => Promise<SearchReply>} fetchFrom
 * @returns {Child[]}
 */
function page(reply, offset, fetchFrom) {
  const next = offset + reply.results.length;
  const more = reply.has_more && moreButton("Show more", async () => page(await fetchFrom(next), next, fetchFrom));
  const stopped = reply.incomplete && offset > 0 && make("p.faint", STOPPED);
  return [...reply.results.map((result, at) => card(result, offset + at === 0)), stopped, more];
}

/**
 * @param {SearchReply} reply
 * @param {(offset: number) => Promise<SearchReply>} fetchFrom
 * @param {(query: string) => void} searchFor
 * @param {Child[]} ways To go on if nothing was found.
 * @returns {{summary: string, content: Child[]}}
 */
export function searchView(reply, fetchFrom, searchFor, ways) {
  const suggestion = reply.did_you_mean;
  const hints = [
    ...reply.notes.map((note, at) => make("p.faint", reply.incomplete && at === 0 ? STOPPED : sentence(note))),
    suggestion && make("p", "Did you mean ", button("button", suggestion, () => searchFor(suggestion)), " ?"),
  ];
  if (reply.results.length > 0) {
    const qualifier = reply.has_more ? "More than " : reply.incomplete ? "At least " : "";
    const summary = qualifier + counted(reply.results.length, "thread");
    return { summary, content: [...hints, ...page(reply, 0, fetchFrom)] };
  }
  const summary = reply.incomplete ? "The search was stopped before it found a thread" : "No thread matches";
  const nearest = reply.nearest.length > 0 && make("p.faint", "These have some of the words.");
  const nothing = notice(summary, hints, make("p.facts", ways));
  return { summary, content: [nothing, nearest, ...reply.nearest.map(result => card(result, false))] };
}
