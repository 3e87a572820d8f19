// The errors that a forum is asked about most.
import * as api from "./api.js";
import { day, facts, foldedAnswers, titleOf } from "./cards.js";
import { counted, make, notice, pageLink, threadLink } from "./dom.js";
import { errorLine } from "./match_view.js";
import { addressWith } from "./places.js";

const MOST_BARS = 24;

/** @param {string} month As in "2024-05". */
function monthNumber(month) {
  return Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1;
}

/** @param {number} month */
function spellMonth(month) {
  const start = new Date(Date.UTC(Math.floor(month / 12), month % 12));
  return start.toLocaleDateString(undefined, { year: "numeric", month: "short", timeZone: "UTC" });
}

/**
 * All charts share one span of time, so that they can be compared.
 * @param {api.CommonError} common
 * @param {number} first
 * @param {number} last
 */
function chart({ months }, first, last) {
  const monthsInBar = Math.ceil((last - first + 1) / MOST_BARS);
  const counts = new Array(Math.floor((last - first) / monthsInBar) + 1).fill(0);
  for (const { month, threads } of months) counts[Math.floor((monthNumber(month) - first) / monthsInBar)] += threads;
  const most = Math.max(...counts);
  const bars = counts.map((count, at) => {
    const bar = make("span");
    bar.title = `${counted(count, "thread")} from ${spellMonth(first + at * monthsInBar)}`;
    bar.style.setProperty("--share", String(count / most));
    return bar;
  });
  const figure = make("div.chart", make("div.bars", bars),
    make("div.row.faint", make("span", spellMonth(first)), make("span", spellMonth(last))));
  figure.setAttribute("role", "img");
  figure.setAttribute("aria-label", `Threads over time; at most ${bars[counts.indexOf(most)].title}`);
  return figure;
}

/**
 * @param {api.CommonError} common
 * @param {import("./dom.js").Child} figure
 */
function commonCard({ error, threads, answered, last_seen: lastSeen, results: [best], unanswered }, figure) {
  const counts = `${counted(threads, "thread")}, ${answered} answered`;
  return make("article.card.stack.result.stop",
    make("div.common", make("div.stack", make("h2.clipped", threadLink(best, errorLine(error))),
      make("p.faint", make("strong", counts), lastSeen && " · last on ", day(lastSeen))), figure),
    make("p", make("span.faint", best.answer ? "Best answered in " : "Most discussed in "),
      threadLink(best, titleOf(best))),
    facts(best), ...foldedAnswers(best, false),
    unanswered.length > 0 && make("div", make("p.label", "Waiting for an answer"), make("ul.unanswered",
      unanswered.map(one => make("li", threadLink(one, titleOf(one)), " ", make("span.faint", day(one.created_at)))))));
}

/**
 * @param {api.Scope} scope
 * @param {string} forum
 * @param {boolean} onlyUnanswered
 * @returns {Promise<import("./dom.js").Child[]>}
 */
export async function topView(scope, forum, onlyUnanswered) {
  const { errors } = await api.top(scope, onlyUnanswered);
  const tabs = ["All", "Unanswered, though a fix is known"].map((label, at) => {
    const tab = pageLink(addressWith({ view: "top", unanswered: at > 0 ? "1" : "", forum }), label);
    if (at > 0 === onlyUnanswered) tab.setAttribute("aria-current", "page");
    return tab;
  });
  const months = errors.flatMap(common => common.months.map(({ month }) => monthNumber(month)));
  const [first, last] = [Math.min(...months), Math.max(...months)];
  return [make("p.tabs", tabs),
    errors.length === 0 && notice(onlyUnanswered ? "No thread waits for a known fix" : "No thread asks about an error"),
    ...errors.map(common => commonCard(common, common.months.length > 0 && chart(common, first, last)))];
}
