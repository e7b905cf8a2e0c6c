/** Buttons, fields and forms. */

import { hasSolver, variants } from "../api/variants.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { explain, toastFailure } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @type {(label: string, onclick: (event: Event) => unknown, look?: string) => HTMLButtonElement} */
export const button = (label, onclick, look = "") =>
  h("button", { type: "button", class: `button ${look}`, onclick }, label);

/** @type {(label: string, href: string, look?: string) => HTMLAnchorElement} */
export const linkButton = (label, href, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

/** @param {string} label */
export const submitButton = (label) => h("button", { class: "button primary" }, label);

/** @type {(name: IconName, label: string, onclick: (event: Event) => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );

/**
 * A button of the bar below the table.
 * @type {(name: IconName, label: string, onclick: (event: Event) => unknown) => HTMLButtonElement}
 */
export const tool = (name, label, onclick) =>
  h("button", { type: "button", class: "tool", onclick }, icon(name), h("span", {}, label));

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

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(name: string, label: string, checked: boolean) => HTMLElement} */
export const checkbox = (name, label, checked) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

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

/** @param {string} chosen */
export const variantField = (chosen) =>
  field(
    "Game",
    select("variant", Object.fromEntries(variants.map(({ id, name }) => [id, name])), chosen),
  );

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));

/**
 * Offers a form's fieldset only while the variant chosen in that form has a solver.
 * @param {HTMLFormElement} form
 * @param {HTMLFieldSetElement} fieldset
 */
export function offerWithSolver(form, fieldset) {
  const update = () => (fieldset.hidden = fieldset.disabled = !hasSolver(valuesOf(form).variant));
  form.addEventListener("change", update);
  update();
  return form;
}

/**
 * A form that is sent once at a time and shows its own failure.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const failure = h("p", { class: "failure", role: "alert" });
  const element = h("form", { onsubmit }, ...children, failure);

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
  const input = h("input", { readonly: true, value });
  input.addEventListener("focus", () => input.select());
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(value);
      copy.textContent = "Copied";
    } catch {
      // Pages on plain HTTP have no clipboard, so leave the text ready to be copied by hand.
      input.focus();
    }
  });
  return h("div", { class: "field-row" }, field(label, input), copy);
}

/** @param {Record<string, string | number>} values By label. */
export const figures = (values) =>
  h(
    "dl",
    { class: "figures" },
    ...Object.entries(values).map(([label, value]) =>
      h("div", {}, h("dt", {}, label), h("dd", {}, String(value))),
    ),
  );
