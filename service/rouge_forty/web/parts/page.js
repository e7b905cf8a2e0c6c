/** The frames that screens are built in. */

import { h } from "../ui/dom.js";
import { playerName } from "../ui/format.js";
import { valuesOf } from "../ui/forms.js";
import { linkTo, redirectTo, showAgain } from "../ui/links.js";
import { toast, toastOnArrival } from "../ui/notices.js";

/** @import { Query } from "../api/address.js" */
/** @import { PlayerSummary } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * Builds what an address shows, or gives `null` after sending the browser elsewhere. The element
 * gets a `shown` event once it is on the page, and the signal aborts when the player leaves.
 * @typedef {(query: Record<string, string | undefined>, signal: AbortSignal) => Promise<HTMLElement | null>} Screen
 */

const SITE_NAME = document.title;

/** @param {string} title */
export function nameWindow(title) {
  document.title = title === SITE_NAME ? title : `${title} · ${SITE_NAME}`;
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export function page(title, ...children) {
  nameWindow(title);
  return h("div", { class: "page" }, h("div", {}, h("h1", {}, h("bdi", {}, title)), ...children));
}

/** @type {(title: string | null, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section", { class: "panel" }, title && h("h2", {}, title), ...children);

/**
 * Fields whose values are the screen's address, so that a choice can be reloaded and shared.
 * @type {(screen: string, fixed: Query, ...fields: Child[]) => HTMLFormElement}
 */
export function filters(screen, fixed, ...fields) {
  const form = h("form", { class: "filters" }, ...fields);
  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    redirectTo(screen, { ...fixed, ...valuesOf(form) });
  }
  // Text changes as it loses the focus, and a new screen then would swallow the click that took it.
  form.addEventListener(
    "change",
    (event) => event.target instanceof HTMLSelectElement && apply(event),
  );
  form.addEventListener("submit", apply);
  return form;
}

/**
 * Says that something was done, and brings its screen up to date unless the player has left that.
 * @type {(text: string, signal: AbortSignal) => void}
 */
export function reportDone(text, signal) {
  if (signal.aborted) return toast(text);
  toastOnArrival(text);
  showAgain();
}

/** @param {PlayerSummary} player */
export const playerLink = (player) =>
  h(
    "span",
    {},
    h("a", { href: linkTo("player", { id: player.id }) }, h("bdi", {}, playerName(player))),
    player.bot && h("small", { class: "tag" }, "bot"),
  );
