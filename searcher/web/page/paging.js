// "Show more", and pressing it again after a reload or Back.
import { button, failure, make, present } from "./dom.js";
import { amendPlace, place } from "./places.js";

/** @type {WeakMap<Element, () => Promise<Node | string | null>>} Each gives the first new result; null if it failed. */
const expansions = new WeakMap();

/**
 * A button that gives way to further results, and hands the focus to the first.
 * @param {string} label
 * @param {() => Promise<import("./dom.js").Child[]>} load
 */
export function moreButton(label, load) {
  const holder = make("div.more");
  const press = async () => {
    if (holder.hasAttribute("aria-busy")) return;
    const first = await expand();
    if (first instanceof Node && first.isConnected) amendPlace({ pages: place().pages + 1 });
    const next = first instanceof Element ? first.querySelector("a") : holder.querySelector("button");
    if (next) next.focus();
  };
  const expand = async () => {
    holder.setAttribute("aria-busy", "true");
    try {
      const more = present(await load());
      if (more.length === 0) more.push(make("p.faint", "There are no more."));
      holder.replaceWith(...more);
      return more[0];
    } catch (error) {
      holder.replaceChildren(failure(error, press));
      return null;
    } finally {
      holder.removeAttribute("aria-busy");
    }
  };
  holder.append(button("button.stop", label, press));
  expansions.set(holder, expand);
  return holder;
}

/**
 * @param {HTMLElement} results
 * @param {number} pages
 */
export async function showPages(results, pages) {
  let next = results.querySelector(".more");
  for (let page = 0; page < pages && next; ++page) {
    const expand = expansions.get(next);
    const first = expand && await expand();
    next = first instanceof Node && first.isConnected ? results.querySelector(".more") : null;
  }
}
