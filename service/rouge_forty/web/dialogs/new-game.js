/** Choosing the next casual game. */

import { isSecret } from "../api/games.js";
import { recall, remember } from "../api/memory.js";
import { hasSolver, variantOf, variants } from "../api/variants.js";
import { controllerUnder, dealNumberOf } from "../client/index.js";
import { hosted, isPinned } from "../embed/place.js";
import { dealFields, dealOptions, offeringDeals } from "../parts/deal-options.js";
import { descriptionOf } from "../table/description.js";
import { variantName } from "../table/words.js";
import { actions, button, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, submitButton, valuesOf } from "../ui/forms.js";
import { askToRestart, isAtStake, leaveFor } from "./leaving.js";
import { say } from "../words/say.js";

/** @import { Live } from "../api/live.js" */
/** @import { Game, Variant } from "../api/types.js" */

/** @param {Game} game */
export const canRestart = (game) =>
  !isSecret(game) && !isPinned(game) && (game.version > 0 || game.status !== "playing");

/** @type {(game: Live, signal: AbortSignal) => HTMLElement | false} */
export const restartButton = (game, signal) =>
  canRestart(game.shown) &&
  button(
    say("newGame.sameDeal"),
    whileBusy(() => askToRestart(game, signal)),
  );

/** @param {string} id */
const hasNumberedDeals = (id) => Boolean(descriptionOf(variantOf(id))?.numbered_deals);

/** @param {string} seed */
function checkNumber(seed) {
  try {
    dealNumberOf(seed);
  } catch {
    throw new Error(say("newGame.noSuchNumber", { limit: 2 ** 31 - 1 }));
  }
}

/** @type {(variant: Variant, checked: boolean) => HTMLElement} */
const variantChoice = (variant, checked) =>
  h(
    "label",
    { class: "choice" },
    h("input", { type: "radio", name: "variant", value: variant.id, checked }),
    h(
      "span",
      {},
      h("span", {}, variantName(variant)),
      h("small", {}, say("newGame.decks", { count: variant.decks })),
    ),
  );

/**
 * @param {Live} current
 * @param {AbortSignal} signal
 */
export function openNewGame(current, signal) {
  const abandoned = controllerUnder(signal);
  // A game at stake has a dialog of its own, which takes this one's place and does the dealing.
  const wanted = isAtStake(current.shown) ? signal : abandoned.signal;
  const preferences = { winnable: false, ...recall("preferences") };
  const { variant: onlyVariant, difficulty: onlyGrade } = hosted.wishes;

  /** @param {Record<string, string>} values */
  function deal(values) {
    const { variant, seed, winnable, difficulty } = values;
    if (onlyGrade) return leaveFor(current, { variant, difficulty: onlyGrade }, wanted);
    const chosen = !seed && hasSolver(variant) && { winnable: Boolean(winnable), difficulty };
    remember("preferences", { ...preferences, ...chosen, variant });
    if (seed && hasNumberedDeals(variant)) checkNumber(seed);
    return leaveFor(current, { variant, ...(seed ? { seed } : dealFields(values)) }, wanted);
  }

  const seed = h("input", { name: "seed", autocomplete: "off", maxlength: 64 });
  const seedName = h("span");
  function nameSeed() {
    const byNumber = hasNumberedDeals(valuesOf(choosing).variant);
    seedName.textContent = say(byNumber ? "newGame.number" : "newGame.seed");
    seed.placeholder = say(byNumber ? "newGame.numberExample" : "newGame.seedExample");
  }
  const choices = variants
    .filter(({ id, solver }) => (onlyVariant ? id === current.shown.variant : solver || !onlyGrade))
    .map((variant) => variantChoice(variant, variant.id === current.shown.variant));
  const choosing = form(
    deal,
    h(
      "div",
      { class: "choices", role: "radiogroup", "aria-label": say("newGame.game") },
      ...choices,
    ),
    !onlyGrade && dealOptions(preferences),
    !onlyGrade && field(seedName, seed),
    actions(submitButton(say("newGame.deal")), restartButton(current, signal)),
  );
  if (!onlyGrade) offeringDeals(choosing);
  choosing.addEventListener("input", nameSeed);
  nameSeed();
  openDialog(say("newGame.title"), choosing).addEventListener("close", () => abandoned.abort());
  /** @type {HTMLElement | null} */ (choosing.querySelector(":checked"))?.focus();
}
