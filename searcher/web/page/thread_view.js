// A whole thread.
import { answerLabel, day, facts, foldedAnswer, titleOf } from "./cards.js";
import { button, counted, make, webLink } from "./dom.js";
import { postBody } from "./posts.js";

/**
 * @param {import("./api.js").ThreadPost} post
 * @param {?import("./api.js").Answer} answer The thread's own.
 */
function postCard(post, answer) {
  const isOffered = answer && !post.accepted && answer.post_number === post.post_number;
  return make(post.accepted ? "article.card.stack.accepted" : "article.card.stack",
    make("p.facts", make("strong", post.author || "(no name)"),
      post.accepted && make("span.badge.good", "✓ accepted answer"),
      isOffered && make("span.badge.caution", answerLabel(answer).toLowerCase()), day(post.created_at),
      make("span", webLink(post.url, `post ${post.post_number}`)),
      post.reply_to_post_number !== null && make("span", `in reply to ${post.reply_to_post_number}`),
      post.likes > 0 && make("span", counted(post.likes, "like"))),
    postBody(post));
}

/**
 * @param {import("./api.js").Thread} thread
 * @returns {import("./dom.js").Child[]}
 */
export function threadView(thread) {
  const isInThread = thread.answer && thread.answer.topic_id === undefined && !thread.answer.excerpt;
  const answer = isInThread ? thread.answer : null;
  const cards = thread.posts.map(post => postCard(post, answer));
  const answerCard = answer && cards[thread.posts.findIndex(post => post.post_number === answer.post_number)];
  const elsewhere = [!isInThread && thread.answer, thread.linked_answer];
  const line = facts(thread);
  for (const label of [thread.category, ...thread.tags]) if (label) line.append(make("span.badge", label));
  if (answerCard) {
    line.append(button("button.quiet", "Go to the answer ↓", () => {
      Object.assign(answerCard, { tabIndex: -1 }).focus();
      answerCard.scrollIntoView();
    }));
  }
  const notHeld = `The forum has ${counted(thread.posts_not_held, "more post")} that this index lacks.`;
  return [
    Object.assign(make("h1", titleOf(thread)), { tabIndex: -1 }), line, ...cards,
    ...elsewhere.map(one => one && make("div.card", foldedAnswer(one, true))),
    thread.posts_not_held > 0 && make("p.faint", notHeld),
  ];
}
