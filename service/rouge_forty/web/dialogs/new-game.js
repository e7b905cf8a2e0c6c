/** Choosing the next casual game. */

import { recall, remember } from "../api/memory.js";
import { hasSolver, variants } from "../api/variants.js";
import { dealFields, dealOptions, offeringDeals } from "../parts/deal-options.js";
import { actions, button, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { field, form, submitButton } from "../ui/forms.js";
import { isAtStake, leaveFor } from "./leaving.js";

/** @import { Game, Variant } from "../api/types.js" */

/** @type {(game: Game, signal: AbortSignal) => HTMLElement | null} */
export const restartButton = (game, signal) =>
  game.seed === null
    ? null
    : button(
        "Same deal again",
        whileBusy(() => leaveFor(game, { variant: game.variant, seed: game.seed }, signal)),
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
  // A game at stake has a dialog of its own, which takes this one's place and does the dealing.
  const wanted = isAtStake(current) ? signal : AbortSignal.any([signal, abandoned.signal]);
  const preferences = { winnable: false, ...recall("preferences") };

  /** @param {Record<string, string>} values */
  function deal(values) {
    const { variant, seed, winnable, difficulty } = values;
    const chosen = !seed && hasSolver(variant) && { winnable: Boolean(winnable), difficulty };
    remember("preferences", { ...preferences, ...chosen, variant });
    return leaveFor(current, { variant, ...(seed ? { seed } : dealFields(values)) }, wanted);
  }

  const seed = h("input", {
    name: "seed",
    placeholder: "Any word or number, or none",
    autocomplete: "off",
    maxlength: 64,
  });
  const choices = variants.map((variant) => variantChoice(variant, variant.id === current.variant));
  const choosing = form(
    deal,
    h("div", { class: "choices", role: "radiogroup", "aria-label": "Game" }, ...choices),
    dealOptions(preferences),
    field("Seed", seed),
    actions(submitButton("Deal"), restartButton(current, wanted)),
  );
  openDialog("New game", offeringDeals(choosing)).addEventListener("close", () =>
    abandoned.abort(),
  );
}
