// A post's blocks as elements.
import { button, copy, make, webLink } from "./dom.js";

/** @param {import("./api.js").Part} part */
function inline(part) {
  if (part.url) return webLink(part.url, part.text || "[image]");
  return part.code ? make("code", part.text) : part.text;
}

/** @param {string} text */
function codeBlock(text) {
  return make("div.code", make("pre", text), button("button", "Copy", pressed => copy(text, pressed)));
}

/** @param {import("./api.js").Block} block */
function blockElement(block) {
  const marker = (block.marker || "").trim();
  const isHeading = marker.startsWith("#");
  const content = block.kind === "code"
    ? codeBlock(block.parts.map(part => part.text).join(""))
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
  return open[0];
}
