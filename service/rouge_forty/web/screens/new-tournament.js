/** Making a tournament. */

import { now } from "../api/clock.js";
import { getMe } from "../api/players.js";
import { preferredVariant } from "../api/variants.js";
import { contestForm } from "../parts/contest-form.js";
import { page, panel } from "../parts/page.js";
import { h } from "../ui/dom.js";
import { field, select, variantField } from "../ui/forms.js";

/** @import { Screen } from "../parts/page.js" */

const WEEK_MS = 7 * 86_400_000;
// The field holds whole minutes, and the rest of the form takes a few more to fill in.
const JUST_NOW_MS = 10 * 60_000;
// The most for which the service picks winnable deals.
const MOST_ROUNDS = 31;
/** By the seconds that a round is open. */
const PACES = {
  3600: "A round an hour",
  86400: "A round a day",
  604800: "A round a week",
  together: "All open for a week",
};

/** @param {Record<string, string>} values */
function termsOf({ rounds, pace, start }) {
  // The field's time has no zone, so it is read as the device's.
  const opens = start ? new Date(start) : null;
  if (opens && Number(opens) < now() - JUST_NOW_MS)
    throw new Error("That start has passed. Choose a later one, or leave it empty to start now.");
  const closes = new Date(Math.max(now(), Number(opens)) + WEEK_MS);
  const timing =
    pace === "together" ? { closes_at: closes.toISOString() } : { round_seconds: Number(pace) };
  return { rounds: Number(rounds), opens_at: opens?.toISOString(), ...timing };
}

/** @type {Screen} */
export async function newTournamentScreen(_, signal) {
  const me = await getMe(signal);
  const rounds = h("input", {
    type: "number",
    name: "rounds",
    value: 7,
    min: 1,
    max: MOST_ROUNDS,
    required: true,
  });
  const start = h("input", { type: "datetime-local", name: "start", max: "9999-12-31T23:59" });
  const fields = [
    h("div", { class: "field-row" }, variantField(preferredVariant()), field("Rounds", rounds)),
    h(
      "div",
      { class: "pair" },
      field("Pace", select("pace", PACES, "86400")),
      field("First round, in your time (leave empty to start now)", start),
    ),
  ];
  return page(
    "A new tournament",
    panel(
      null,
      h(
        "p",
        {},
        "Each round is one secret deal, the same for everyone. You get a link to invite others.",
      ),
      contestForm(me, "tournament", fields, termsOf, signal),
    ),
  );
}
