/** Choosing the next casual game. */

import { createGame } from "../api/games.js";
import { recall, remember } from "../api/memory.js";
import { variants } from "../api/variants.js";
import {
  actions,
  button,
  checkbox,
  field,
  form,
  offerWithSolver,
  submitButton,
  whileBusy,
} from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { goTo } from "../ui/links.js";

/** @import { Game, Variant } from "../api/types.js" */

/** @type {(body: object, signal: AbortSignal) => Promise<void>} */
export async function startGame(body, signal) {
  goTo("game", { id: (await createGame(body, signal)).id });
}

/** @type {(game: Game, signal: AbortSignal) => HTMLElement | null} */
export const restartButton = ({ variant, seed }, signal) =>
  seed === null
    ? null
    : button(
        "Same deal again",
        whileBusy(() => startGame({ variant, seed }, signal)),
      );

/** @type {(variant: Variant, checked: boolean) => HTMLElement} */
const variantChoice = ({ id, name, decks }, checked) =>
  h(
    "label",
    { class: "choice" },
    h("input", { type: "radio", name: "variant", value: id, checked, autofocus: checked }),
    h("span", {}, name),
    h("small", {}, counted(decks, "deck")),
  );

/**
 * @param {Game} current
 * @param {AbortSignal} signal
 */
export function openNewGame(current, signal) {
  const abandoned = new AbortController();
  const wanted = AbortSignal.any([signal, abandoned.signal]);

  /** @param {Record<string, string>} values */
  function deal({ variant, seed, winnable }) {
    remember("preferences", { variant, winnable: Boolean(winnable) });
    return startGame(seed ? { variant, seed } : { variant, winnable: Boolean(winnable) }, wanted);
  }

  const winnable = h(
    "fieldset",
    {},
    checkbox("winnable", "A deal that can be won", recall("preferences")?.winnable ?? false),
  );
  const seed = h("input", {
    name: "seed",
    placeholder: "Any word or number, or none",
    autocomplete: "off",
  });
  // A seed settles the deal, which leaves nothing for the solver to choose.
  seed.addEventListener("input", () => (winnable.inert = seed.value.trim() !== ""));
  const choices = variants.map((variant) => variantChoice(variant, variant.id === current.variant));
  const choosing = form(
    deal,
    h("div", { class: "choices", role: "radiogroup", "aria-label": "Game" }, ...choices),
    winnable,
    field("Seed", seed),
    actions(submitButton("Deal"), restartButton(current, wanted)),
  );
  const dialog = openDialog("New game", offerWithSolver(choosing, winnable));
  dialog.addEventListener("close", () => abandoned.abort());
}
