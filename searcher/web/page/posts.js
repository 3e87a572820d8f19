// A post's blocks as elements.
import { button, copy, focusable, make, threadLink, webLink } from "./dom.js";

/** @param {import("./api.js").Part} part */
function inline(part) {
  const text = part.medium ? `[${part.medium}${part.title ? `: ${part.title}` : ""}]` : part.text;
  const content = part.indexed ? threadLink(part.indexed, text, part.indexed.post_number)
    : part.url ? webLink(part.url, text) : part.code ? make("code", text) : text;
  return part.struck ? make("del", content) : content;
}

/** @param {import("./api.js").Block} block */
function codeBlock({ parts }) {
  const text = parts.filter(part => !part.struck).map(part => part.text).join("");
  return make("div.code", focusable(make("pre", parts.map(inline))),
    text && button("button", "Copy", pressed => copy(text, pressed)));
}

/** @param {import("./api.js").Block} block */
function table({ rows = [], has_header: hasHeader }) {
  return focusable(make("div.table", make("table", rows.map((row, at) =>
    make("tr", row.cells.map(cell => make(hasHeader && at === 0 ? "th" : "td", cell.parts.map(inline))))))));
}

/** @param {import("./api.js").Block} block */
function blockElement(block) {
  const marker = (block.marker || "").trim();
  const isHeading = marker.startsWith("#");
  const content = block.kind === "code" ? codeBlock(block)
    : block.kind === "table" ? table(block)
      : make(isHeading ? "p.heading" : "p", block.parts.map(inline));
  if (!block.list_depth) return content;
  const item = make("div.item", !isHeading && make("span.marker", marker === "-" ? "•" : marker), content);
  item.style.setProperty("--depth", String(block.list_depth));
  return item;
}

/** @param {import("./api.js").Post} post */
export function postBody(post) {
  const open = [make("div.post")];
  for (const block of post.blocks) {
    const depth = block.quote_depth || 0;
    open.splice(depth + 1);
    while (open.length <= depth) open.push(open[open.length - 1].appendChild(make("blockquote")));
    open[depth].append(blockElement(block));
  }
  if (post.license) {
    open[0].append(make("p.faint", `${post.license}, by `, webLink(post.author_url, post.author || "an unnamed user")));
  }
  return open[0];
}
