// What a paste was understood as, and the threads that hold its error.
import { facts, foldedAnswers, moreButton, resultCard, titleOf } from "./cards.js";
import { counted, make, marked, nameOf, notice } from "./dom.js";
import { markShared } from "./shared_words.js";

/** @typedef {import("./api.js").MatchReply} MatchReply */
/** @typedef {import("./api.js").MatchResult} MatchResult */
/** @typedef {import("./dom.js").Child} Child */

export const SHOWN_MATCHES = 10;
const MOST_MATCHES = 100;
const SHOWN_CHARACTERS = 400;
const SHOWN_FRAMES = 3;

/** @param {string} text */
function shortened(text) {
  const characters = Array.from(text.trim().slice(0, 3 * SHOWN_CHARACTERS));
  return characters.slice(0, SHOWN_CHARACTERS).join("") + (characters.length > SHOWN_CHARACTERS ? "…" : "");
}

/** @param {import("./api.js").ParsedError} error */
function spellFrames(error) {
  const shown = error.frames.slice(0, SHOWN_FRAMES).map(frame =>
    frame.function && frame.file ? `${frame.function} (${frame.file})` : frame.function || frame.file || "");
  const more = error.frames.length - shown.length;
  return `in ${shown.map(shortened).join(" ← ")}${more > 0 ? ` and ${counted(more, "more frame")}` : ""}`;
}

/** @param {MatchReply} reply */
function understood({ error, partial, incomplete, reads_as }) {
  const note = [partial && make("p.faint", "Only the last 1 MiB was used."),
    incomplete && make("p.faint", "The search was stopped at its time limit, so threads may be missing.")];
  if (!error && reads_as !== "error") return make("div", note);
  if (!error) {
    return make("div.understood.plain", make("p.faint", "No error was recognised, so this is matched as text."), note);
  }
  const message = shortened(error.message) || (error.type ? "" : "A stack trace without its message");
  return make("div.understood",
    make("p.label", error.language === "unknown" ? "Your error" : `Your error · ${error.language}`),
    make("p.error-text", error.type && make("strong", shortened(error.type), message && ": "), message),
    error.detail && make("p.error-text", shortened(error.detail)),
    error.frames.length > 0 && make("p.faint", spellFrames(error)), note);
}

/**
 * @param {string} ours
 * @param {MatchResult} result
 */
function comparison(ours, { matched }) {
  const [left, right] = markShared(shortened(ours), shortened(matched.text));
  const place = matched.post_number > 1 ? `This thread, post ${matched.post_number}` : "This thread";
  return make("div.comparison",
    ours && make("div", make("p.label", "Yours"), make("p.error-text", marked(left))),
    make("div", make("p.label", place), make("p.error-text", marked(right))));
}

/**
 * @param {MatchResult} result
 * @param {MatchReply} reply
 */
function versions(result, reply) {
  const spelled = result.versions.map(({ name, version }) => {
    const own = reply.versions.find(one => one.name === name);
    return `${name} ${version}${!own ? "" : own.version === version ? " (as yours)" : ` (yours: ${own.version})`}`;
  });
  return spelled.length > 0 && make("p.faint", `Versions: ${spelled.join(", ")}`);
}

/**
 * @param {MatchResult} result
 * @param {MatchReply} reply
 */
function matchBadge({ match }, { error }) {
  if (match === "same") return make("span.badge.good", "same error");
  if (match === "similar") return make("span.badge.caution", error ? "similar error" : "similar");
  return make("span.badge", `${match} match`);
}

/**
 * @param {MatchReply} reply With one result more than is shown, if there are so many.
 * @param {string} paste
 * @param {(limit: number, withWeak: boolean) => Promise<MatchReply>} fetchUpTo
 * @returns {{summary: string, content: Child[]}}
 */
export function matchView(reply, paste, fetchUpTo) {
  const ours = reply.error ? [reply.error.type, reply.error.message].filter(Boolean).join(": ")
    : reply.reads_as === "error" ? paste : "";
  const known = reply.results.slice(0, SHOWN_MATCHES);
  const hasMore = reply.results.length > known.length;
  // The best thread may have no answer, and the user came for one.
  const opened = known.find((result, at) =>
    (result.answer || result.linked_answer) && (at === 0 || result.match === "same" || known[0].match !== "same"));

  /** @param {MatchResult} result */
  const card = result => resultCard(result, titleOf(result), facts(result, matchBadge(result, reply)),
    comparison(ours, result), versions(result, reply), ...foldedAnswers(result, result === opened));
  const more = moreButton(hasMore ? "Show more" : "Show weak matches", async () => {
    const { results } = await fetchUpTo(hasMore ? MOST_MATCHES : known.length + SHOWN_MATCHES, !hasMore);
    return results.filter(one => !known.some(shown => nameOf(shown) === nameOf(one))).map(card);
  });

  const found = `${hasMore ? "More than " : ""}${counted(known.length, "matching thread")}`;
  const summary = known.length > 0 ? found : "No known match";
  const nothing = known.length === 0 && notice(summary, make("p", reply.filtered_out
    ? `The filters hide ${counted(reply.filtered_out, "matching thread")}.`
    : reply.hides_cause ? "This only says that something failed. Paste the lines around it too, for the cause."
      : "No thread was found with this error. A few keywords may still find one that describes it in other words."));
  return { summary, content: [understood(reply), nothing, ...known.map(card), more] };
}
