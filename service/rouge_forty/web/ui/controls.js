/** Buttons and figures. */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { toastFailure } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @type {(label: string, onclick: (event: Event) => unknown, look?: string) => HTMLButtonElement} */
export const button = (label, onclick, look = "") =>
  h("button", { type: "button", class: `button ${look}`, onclick }, label);

/** @type {(label: string, href: string, look?: string) => HTMLAnchorElement} */
export const linkButton = (label, href, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

/** @type {(name: IconName, label: string, onclick: (event: Event) => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );

/**
 * A button of the bar below the table.
 * @type {(name: IconName, label: string, onclick: (event: Event) => unknown, title?: string) => HTMLButtonElement}
 */
export const tool = (name, label, onclick, title) =>
  h("button", { type: "button", class: "tool", onclick, title }, icon(name), h("span", {}, label));

/**
 * A click handler for slow work: the button shows that it is busy, and a failure is reported.
 * @param {() => Promise<unknown>} work
 */
export function whileBusy(work) {
  return async (/** @type {Event} */ { currentTarget }) => {
    if (!(currentTarget instanceof Element) || currentTarget.ariaBusy) return;
    currentTarget.ariaBusy = "true";
    await work().catch(toastFailure);
    currentTarget.ariaBusy = null;
  };
}

/** @type {(...buttons: Child[]) => HTMLElement} */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/** @param {Record<string, string | number>} values By label. */
export const figures = (values) =>
  h(
    "dl",
    { class: "figures" },
    ...Object.entries(values).map(([label, value]) =>
      h("div", {}, h("dt", {}, label), h("dd", {}, String(value))),
    ),
  );

/** @param {Child[]} text */
export const note = (...text) => h("p", { class: "note" }, ...text);
