/** The choice of a winnable deal and of its difficulty, which needs a solver. */

import { hasSolver } from "../api/variants.js";
import { h } from "../ui/dom.js";
import { difficultyName } from "../ui/format.js";
import { checkbox, field, select, valuesOf } from "../ui/forms.js";
import { say } from "../words/say.js";

const GRADES = ["easy", "medium", "hard"];

/** @param {{winnable?: boolean, difficulty?: string}} chosen */
export function dealOptions({ winnable = false, difficulty = "" }) {
  const box = h("input", { type: "checkbox", name: "winnable", checked: winnable });
  const names = Object.fromEntries(GRADES.map((each) => [each, difficultyName(each)]));
  const grade = select("difficulty", { "": say("difficulty.any"), ...names }, difficulty);
  // Only a winnable deal has a grade.
  grade.addEventListener("change", () => (box.checked ||= grade.value !== ""));
  box.addEventListener("change", () => box.checked || (grade.value = ""));
  return h(
    "fieldset",
    { class: "deal-options" },
    checkbox(say("newGame.winnable"), box),
    field(say("newGame.difficulty"), grade),
  );
}

/**
 * Offers a form's `dealOptions` only while its variant has a solver and no seed settles the deal.
 * @param {HTMLFormElement} form
 */
export function offeringDeals(form) {
  const options = /** @type {HTMLFieldSetElement} */ (form.querySelector(".deal-options"));
  function update() {
    const { variant, seed } = valuesOf(form);
    options.hidden = !hasSolver(variant);
    options.disabled = options.hidden || Boolean(seed);
  }
  form.addEventListener("input", update);
  update();
  return form;
}

/**
 * The fields of a request that ask for the chosen kind of deal.
 * @param {Record<string, string>} values
 */
export const dealFields = ({ winnable, difficulty }) =>
  difficulty ? { difficulty } : { winnable: Boolean(winnable) };
