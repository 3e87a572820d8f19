// The server's routes, and as much of the types in schemas/ as the page reads.

/**
 * @typedef {{text: string, code?: boolean, struck?: boolean, url?: string, medium?: string, title?: string}} Part
 * @typedef {{kind: string, parts: Part[], marker?: string, list_depth?: number, quote_depth?: number,
 *   has_header?: boolean, rows?: {cells: {parts: Part[]}[]}[]}} Block
 * @typedef {{post_number: number, author: ?string, url: ?string, created_at: ?string, blocks: Block[],
 *   license?: string, author_url?: string}} Post
 * @typedef {Post & {kind: string, excerpt?: boolean, forum?: string, topic_id?: number, title?: ?string}} Answer
 * @typedef {{name: string, version: string}} Version
 * @typedef {{text: string, match: boolean}[]} MarkedText
 * @typedef {{forum: string, topic_id: number, title: ?string, url: ?string, solved: boolean, replies: number,
 *   created_at: ?string, answer: ?Answer, linked_answer?: Answer, answered: boolean,
 *   forum_marks_solved: boolean, closed_by?: string}} Head
 * @typedef {{language: string, type: ?string, message: string, detail?: string,
 *   frames: {function: ?string, file: ?string}[]}} ParsedError
 * @typedef {Head & {match: string, versions: Version[],
 *   matched: {post_number: number, text: string, reply?: Post}}} MatchResult
 * @typedef {{took_ms: number, partial: boolean, incomplete: boolean, error: ?ParsedError, versions: Version[],
 *   reads_as: string, hides_cause: boolean, results: MatchResult[], filtered_out?: number}} MatchReply
 * @typedef {Head & {title_parts: MarkedText, snippet_parts: MarkedText, missing?: string[]}} SearchResult
 * @typedef {{took_ms: number, results: SearchResult[], has_more: boolean, incomplete: boolean, notes: string[],
 *   did_you_mean: ?string, nearest: SearchResult[]}} SearchReply
 * @typedef {Post & {accepted: boolean, reply_to_post_number: ?number, likes: number}} ThreadPost
 * @typedef {Head & {category: ?string, tags: string[], posts_not_held: number, posts: ThreadPost[]}} Thread
 * @typedef {{threads: number, solved: number, forums: {name: string}[]}} Status
 * @typedef {{paste: ?string, keywords: ?string}} Example
 * @typedef {{filter: string, signal: AbortSignal}} Scope
 */

/**
 * Paths are relative, so that a reverse proxy can serve the page from a subfolder.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server cannot be reached; check that priorfix-serve is running.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new Error(reply && reply.failure || `The server answered with status ${response.status}.`);
}

/**
 * @param {string} paste
 * @param {Scope} scope
 * @param {number} limit
 * @param {boolean} withWeak
 * @returns {Promise<MatchReply>}
 */
export function match(paste, { filter, signal }, limit, withWeak) {
  const parameters = new URLSearchParams({ blocks: "1", all: String(withWeak), limit: String(limit), filter });
  return call(`match?${parameters}`, { method: "POST", body: paste, signal });
}

/**
 * The words go in the body too, since they may have been pasted and a proxy logs addresses.
 * @param {string} query
 * @param {Scope} scope
 * @param {number} offset
 * @returns {Promise<SearchReply>}
 */
export function search(query, { filter, signal }, offset) {
  const parameters = new URLSearchParams({ blocks: "1", offset: String(offset), filter });
  return call(`search?${parameters}`, { method: "POST", body: query, signal });
}

/**
 * @param {string} name FORUM:ID
 * @returns {Promise<Thread>}
 */
export async function thread(name) {
  if (!/^[^:]*[^.:][^:]*:\d+$/.test(name)) throw new Error("This address names no thread; it should end in FORUM:ID.");
  return call(`threads/${name.split(":").map(encodeURIComponent).join("/")}?blocks=1`);
}

/** @returns {Promise<Status>} */
export function status() {
  return call("status");
}

/** @returns {Promise<Example>} */
export function example() {
  return call("example");
}
