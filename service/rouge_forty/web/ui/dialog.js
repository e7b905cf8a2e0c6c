/** Modal dialogs. One is open at a time. */

import { actions, button, iconButton, whileBusy } from "./controls.js";
import { byId, h } from "./dom.js";
import { toast } from "./notices.js";
import { dropStrayClicks, holdOffInput, isOpening } from "./slips.js";
import { say } from "../words/say.js";

/** @import { Child } from "./dom.js" */

dropStrayClicks();

/** @param {HTMLDialogElement} dialog */
function discard(dialog) {
  document.body.append(...dialog.querySelectorAll("#notices"));
  dialog.close();
  dialog.remove();
}

export const closeDialog = () => document.querySelectorAll("dialog").forEach(discard);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  closeDialog();
  toast("");
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    h(
      "div",
      { class: "panel" },
      h("h2", { id: "dialog-title" }, title),
      iconButton("close", say("dialog.close"), closeDialog),
      ...children,
    ),
    // Whatever is outside a modal dialog is dimmed, covered, and hidden from screen readers.
    byId("notices"),
  );
  dialog.addEventListener("close", () => discard(dialog));
  dialog.addEventListener("pointerdown", ({ target }) => {
    if (target === dialog && !isOpening(dialog)) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  holdOffInput(dialog);
  return dialog;
}

/**
 * Asks before something that cannot be taken back.
 * @param {{question: string, consequence: string, verb: string, refusal: string, proceed: () => unknown}} choice
 */
export function confirmFirst({ question, consequence, verb, refusal, proceed }) {
  async function agree() {
    closeDialog();
    await proceed();
  }
  openDialog(
    question,
    h("p", {}, consequence),
    actions(button(verb, whileBusy(agree), "primary"), button(refusal, closeDialog)),
  );
}
