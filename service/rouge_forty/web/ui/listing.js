/** Tables of rows, which grow a page at a time. */

import { button, whileBusy } from "./controls.js";
import { h } from "./dom.js";

/** @import { Page } from "../api/types.js" */
/** @import { Child } from "./dom.js" */

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: Item) => Child | number} cell
 * @property {string} [look] `number` aligns right; on a phone, `minor` goes below the `name`.
 */

/**
 * @template Item
 * @typedef {object} Listing
 * @property {Column<Item>[]} columns
 * @property {string} empty What to say when there are no rows.
 * @property {(item: Item) => boolean} [isMine]
 */

/**
 * @template Item
 * @param {Listing<Item>} listing
 * @param {Item} item
 */
function row({ columns, isMine }, item) {
  const cells = columns.map(({ cell, look }) => {
    const content = cell(item);
    return h("td", { class: look }, typeof content === "number" ? String(content) : content);
  });
  const minor = columns.flatMap(({ title }, index) =>
    cells[index].matches(".minor") ? `${title}: ${cells[index].textContent}` : [],
  );
  if (minor.length)
    cells.find((cell) => cell.matches(".name"))?.setAttribute("data-minor", minor.join("\n"));
  return h("tr", { class: isMine?.(item) && "mine" }, ...cells);
}

/**
 * @template Item
 * @param {Listing<Item>} listing
 * @param {Page<Item>} page The first page.
 * @param {(cursor: string) => Promise<Page<Item>>} [loadMore]
 */
export function listingTable(listing, page, loadMore) {
  if (!page.items.length && !page.next_cursor) return h("p", { class: "empty" }, listing.empty);
  const body = h("tbody");
  const more = button(
    "Show more",
    whileBusy(async () => page.next_cursor && loadMore?.(page.next_cursor).then(append)),
  );

  /** @param {Page<Item>} next */
  function append(next) {
    page = next;
    body.append(...page.items.map((item) => row(listing, item)));
    more.hidden = !page.next_cursor;
  }
  append(page);
  const titles = listing.columns.map(({ title, look }) =>
    h("th", { scope: "col", class: look }, title),
  );
  return h(
    "div",
    { class: "listing" },
    h("table", {}, h("thead", {}, h("tr", {}, ...titles)), body),
    more,
  );
}
