/** Fields and forms. */

import { recall, remember } from "../api/memory.js";
import { variants } from "../api/variants.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { explain } from "./notices.js";
import { say } from "../words/say.js";

/** @import { Child } from "./dom.js" */

/** @param {string} label */
export const submitButton = (label) => h("button", { class: "button primary" }, label);

/** @type {(label: Child, control: HTMLElement) => HTMLElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(label: string, box: HTMLInputElement) => HTMLElement} */
export const checkbox = (label, box) => h("label", { class: "check" }, box, label);

/**
 * @param {string} name
 * @param {Record<string, string>} labels By value.
 * @param {string} [chosen]
 */
export function select(name, labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", { name }, ...options);
}

/**
 * The choice of a variant, which every other screen then starts from.
 * @param {string} chosen
 */
export function variantField(chosen) {
  const names = Object.fromEntries(variants.map(({ id, name }) => [id, name]));
  const choice = select("variant", names, chosen);
  choice.addEventListener("change", () =>
    remember("preferences", { winnable: false, ...recall("preferences"), variant: choice.value }),
  );
  return field("Game", choice);
}

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));

/**
 * A form that is sent once at a time and shows its own failure.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const failure = h("p", { class: "failure", role: "alert" });
  const element = h("form", { onsubmit }, ...children, failure);
  // A screen that keeps itself up to date keeps what has been typed.
  element.addEventListener("input", ({ target }) => {
    if (target instanceof Element) target.toggleAttribute("data-edited", true);
  });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    failure.textContent = "";
    try {
      await submit(valuesOf(element));
    } catch (error) {
      failure.textContent = explain(error);
    } finally {
      element.ariaBusy = null;
    }
  }
  return element;
}

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const rows = value.split("\n").length;
  const input =
    rows > 1
      ? h("textarea", { readonly: true, rows: rows + 1 }, value)
      : h("input", { readonly: true, value });
  input.addEventListener("focus", () => input.select());
  const copy = button(say("dialog.copy"), async () => {
    try {
      await navigator.clipboard.writeText(value);
      copy.textContent = say("dialog.copied");
    } catch {
      // Pages on plain HTTP have no clipboard, so leave the text ready to be copied by hand.
      input.focus();
    }
  });
  return h("div", { class: "field-row" }, field(label, input), copy);
}
