/** @typedef {import("./api.js").MarkedText} MarkedText */

const WORD = /[\p{L}\p{N}_]/u;

/** @param {string} text */
function tokensOf(text) {
  return text.match(/[\p{L}\p{N}_]+|\s+|[^]/gu) || [];
}

/**
 * Joins tokens into runs. Shared spaces and punctuation with no shared word beside them are chance.
 * @param {string[]} tokens
 * @param {Set<number>} shared
 * @returns {MarkedText}
 */
function runsOf(tokens, shared) {
  /** @type {MarkedText} */
  const runs = [];
  tokens.forEach((text, at) => {
    const last = runs[runs.length - 1];
    if (last && last.match === shared.has(at)) last.text += text;
    else runs.push({ text, match: shared.has(at) });
  });
  return runs.map(run => ({ text: run.text, match: run.match && WORD.test(run.text) }));
}

/**
 * Marks the longest sequence of words that two short texts share.
 * @param {string} first
 * @param {string} second
 * @returns {[MarkedText, MarkedText]}
 */
export function markShared(first, second) {
  const [ours, theirs] = [tokensOf(first), tokensOf(second)];
  /** @type {(i: number, j: number) => number} */
  const gain = (i, j) => ours[i].toLowerCase() !== theirs[j].toLowerCase() ? 0 : WORD.test(ours[i]) ? 10 : 1;
  const best = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; --i) {
    for (let j = theirs.length - 1; j >= 0; --j) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + gain(i, j));
    }
  }
  /** @type {Set<number>[]} */
  const [inOurs, inTheirs] = [new Set(), new Set()];
  for (let i = 0, j = 0; i < ours.length && j < theirs.length;) {
    if (gain(i, j) > 0 && best[i][j] === best[i + 1][j + 1] + gain(i, j)) {
      inOurs.add(i++);
      inTheirs.add(j++);
    } else if (best[i + 1][j] >= best[i][j + 1]) {
      ++i;
    } else {
      ++j;
    }
  }
  return [runsOf(ours, inOurs), runsOf(theirs, inTheirs)];
}
