// The parts that a result of either kind and a whole thread share.
import { counted, make, nameOf, present, threadLink, webLink } from "./dom.js";
import { postBody } from "./posts.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./api.js").Head} Head */

/** @type {Record<string, string>} */
const SOURCES = { discourse: "Discourse", github: "GitHub", stackexchange: "Stack Exchange", notes: "Notes" };

export const STOPPED = "The search was stopped at its time limit, so threads may be missing.";

/** @param {?string} time */
export function day(time) {
  const options = /** @type {const} */ ({ dateStyle: "medium", timeZone: "UTC" });
  return time && make("time", new Date(time).toLocaleDateString(undefined, options));
}

/** @param {{title?: ?string}} head */
export function titleOf(head) {
  return head.title || "(untitled)";
}

/** @param {Head} head */
function solvedBadge(head) {
  if (head.solved) return make("span.badge.good", "✓ solved");
  const kind = head.answer && head.answer.kind;
  if (kind === "note") return make("span.badge.good", "note");
  if (kind && kind !== "unconfirmed") return make("span.badge.caution", `${kind} answer`);
  if (head.answered) return make("span.badge.caution", "answered");
  if (kind) return make("span.badge", "unconfirmed reply");
  return head.forum_marks_solved && make("span.badge", "unsolved");
}

/**
 * @param {Head} head
 * @param {Child} [badge]
 */
export function facts(head, badge) {
  const source = SOURCES[head.source] || head.source;
  return make("p.facts", badge, solvedBadge(head), make("span", `${source} · ${nameOf(head)}`), day(head.created_at),
    make("span.minor", counted(head.replies, "reply", "replies")), head.url && webLink(head.url, "Open the original ↗"),
    head.closed_by && webLink(head.closed_by, "The change that closed it ↗"));
}

/** @param {import("./api.js").Answer} answer */
export function answerLabel({ kind }) {
  if (kind === "note") return "Note";
  return kind === "unconfirmed" ? "Unconfirmed reply" : `${kind[0].toUpperCase()}${kind.slice(1)} answer`;
}

/**
 * @param {import("./api.js").Answer} answer
 * @param {boolean} open
 */
export function foldedAnswer(answer, open) {
  const remarks = [
    answer.topic_id !== undefined &&
      make("p.faint", "From the thread that this one points to: ", threadLink(answer, titleOf(answer))),
    answer.kind === "likely" && make("p.faint", "Not accepted, but the conversation points to it."),
    answer.kind === "unconfirmed" && make("p.faint", "The best reply, though nobody confirmed that it helps."),
    answer.excerpt && make("p.faint", "The index has at most the start of this post. ",
      answer.url && webLink(answer.url, "Read the original ↗")),
  ];
  const byline = ` ${answer.author ? `by ${answer.author}, ` : ""}post ${answer.post_number}`;
  const body = postBody(answer);
  body.prepend(...present(remarks));
  return Object.assign(make(answer.kind === "accepted" ? "details.answer.accepted" : "details.answer",
    make("summary", answerLabel(answer), make("span.faint", byline)), body), { open });
}

/**
 * A thread's own answer, and then that of the thread it links to.
 * @param {Head} head
 * @param {boolean} open
 */
export function foldedAnswers(head, open) {
  return [head.answer, head.linked_answer].map(answer => answer && foldedAnswer(answer, open));
}

/**
 * @param {Head} head
 * @param {Child | Child[]} title
 * @param {...Child} rest
 */
export function resultCard(head, title, ...rest) {
  return make("article.card.stack.result.stop", make("h2", threadLink(head, title)), ...rest);
}
