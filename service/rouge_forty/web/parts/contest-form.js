/** The form that makes a challenge or a tournament. */

import { createContest } from "../api/contests.js";
import { actions } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, form, submitButton } from "../ui/forms.js";
import { goTo } from "../ui/links.js";
import { dealFields, dealOptions, offeringDeals } from "./deal-options.js";
import { entrantsField, entrantsIn } from "./maker.js";

/** @import { ContestKind } from "../api/contests.js" */
/** @import { Identity } from "../api/players.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @param {Identity} me
 * @param {ContestKind} kind
 * @param {Child[]} fields The variant, and those that only this kind has.
 * @param {(values: Record<string, string>) => object} termsOf Reads the latter.
 * @param {AbortSignal} signal
 */
export function contestForm(me, kind, fields, termsOf, signal) {
  /** @param {Record<string, string>} values */
  async function create(values) {
    const body = {
      name: values.name || null,
      variant: values.variant,
      entrants: entrantsIn(values.entrants),
      ...dealFields(values),
      ...termsOf(values),
    };
    goTo(kind, { id: (await createContest(me, kind, body, signal)).id });
  }
  return offeringDeals(
    form(
      create,
      field(
        `Name of the ${kind}`,
        h("input", { name: "name", placeholder: "Optional", autocomplete: "off" }),
      ),
      ...fields,
      dealOptions({ winnable: true }),
      h("details", {}, h("summary", {}, "Admit only certain players"), entrantsField()),
      actions(submitButton(`Make the ${kind}`)),
    ),
  );
}
