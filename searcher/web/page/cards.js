// The parts that a result of either kind and a whole thread share.
import { button, counted, failure, make, nameOf, present, threadLink, webLink } from "./dom.js";
import { postBody } from "./posts.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./api.js").Head} Head */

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
  return head.answer ? make("span.badge.caution", `${head.answer.kind} answer`) : make("span.badge", "unsolved");
}

/**
 * @param {Head} head
 * @param {Child} [badge]
 */
export function facts(head, badge) {
  return make("p.facts", badge, solvedBadge(head), make("span", nameOf(head)), day(head.created_at),
    make("span", counted(head.replies, "reply", "replies")), head.url && webLink(head.url, "Open on the forum ↗"));
}

/**
 * @param {string} heading
 * @param {import("./api.js").Post} post
 * @param {boolean} open
 * @param {Child} [origin]
 */
export function foldedPost(heading, post, open, origin) {
  const byline = ` ${post.author ? `by ${post.author}, ` : ""}post ${post.post_number}`;
  const body = postBody(post);
  if (origin) body.prepend(origin);
  return Object.assign(make("details.answer", make("summary", heading, make("span.faint", byline)), body), { open });
}

/**
 * @param {import("./api.js").Answer} answer
 * @param {boolean} open
 */
export function foldedAnswer(answer, open) {
  if (answer.kind === "linked") {
    const origin = make("p.faint", "Accepted in the thread that this one points to: ",
      threadLink(answer, titleOf(answer)));
    return foldedPost("Linked answer", answer, open, origin);
  }
  if (answer.kind !== "accepted") {
    return foldedPost("Likely answer", answer, open, make("p.faint", "Not accepted; chosen by thanks and likes."));
  }
  const element = foldedPost("Accepted answer", answer, open);
  element.classList.add("accepted");
  return element;
}

/**
 * @param {Head} head
 * @param {Child | Child[]} title
 * @param {...Child} rest
 */
export function resultCard(head, title, ...rest) {
  return make("article.card.stack.result", make("h2", threadLink(head, title)), ...rest);
}

/**
 * A button that gives way to further results, and hands the focus to the first.
 * @param {string} label
 * @param {() => Promise<Child[]>} load
 */
export function moreButton(label, load) {
  return button("button", label, async pressed => {
    const more = present(await load().catch(error => [failure(error)]));
    pressed.replaceWith(...(more.length > 0 ? more : [make("p.faint", "There are no more.")]));
    const link = more[0] instanceof HTMLElement && more[0].querySelector("a");
    if (link) link.focus();
  });
}
