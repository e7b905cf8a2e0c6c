/** Starting ranked games, and making challenges. */

import { now } from "../api/clock.js";
import { createChallenge, listMyChallenges } from "../api/contests.js";
import { preferredVariant, variantOf } from "../api/variants.js";
import { startGame } from "../dialogs/new-game.js";
import {
  actions,
  checkbox,
  field,
  form,
  linkButton,
  offerWithSolver,
  select,
  submitButton,
  variantField,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { challengeName, moment } from "../ui/format.js";
import { goTo, linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { page, panel } from "../parts/page.js";

/** @import { Challenge } from "../api/types.js" */
/** @import { Listing } from "../ui/listing.js" */
/** @import { Screen } from "../parts/page.js" */

const HOUR_MS = 3_600_000;
const OPEN_HOURS = { 1: "An hour", 24: "A day", 72: "Three days", 168: "A week", 720: "30 days" };

/** @type {Listing<Challenge>} */
const CHALLENGES = {
  empty: "Challenges that you make or play appear here.",
  columns: [
    {
      title: "Challenge",
      cell: (each) =>
        h("a", { href: linkTo("challenge", { id: each.id }) }, h("bdi", {}, challengeName(each))),
      look: "name",
    },
    { title: "Game", cell: ({ variant }) => variantOf(variant).name, look: "minor" },
    {
      title: "Ends",
      cell: ({ seed, ends_at }) => (seed ? "Ended" : moment(ends_at)),
      look: "number",
    },
  ],
};

/** @param {AbortSignal} signal */
function rankedPanel(signal) {
  return panel(
    "Ranked play",
    h(
      "p",
      {},
      "A secret deal of your own, with no hints and no undo past a card that you have turned up. You have 24 hours to finish.",
    ),
    h("p", {}, "Every deal counts. If you have a ranked game open, this takes you back to it."),
    form(
      ({ variant }) => startGame({ mode: "ranked", variant }, signal),
      variantField(preferredVariant()),
      actions(submitButton("Play ranked"), linkButton("Leaderboard", linkTo("leaderboards"))),
    ),
  );
}

/** @param {AbortSignal} signal */
function newChallengePanel(signal) {
  /** @param {Record<string, string>} values */
  async function create({ name, variant, hours, winnable, entrants }) {
    const closes_at = new Date(now() + Number(hours) * HOUR_MS).toISOString();
    const body = {
      name: name || null,
      variant,
      closes_at,
      winnable: Boolean(winnable),
      entrants: entrants.match(/[^\s,]+/g),
    };
    goTo("challenge", { id: (await createChallenge(body, signal)).id });
  }
  const winnable = h("fieldset", {}, checkbox("winnable", "A deal that can be won", true));
  return panel(
    "Challenge your friends",
    h("p", {}, "One secret deal for everyone who has the link."),
    offerWithSolver(
      form(
        create,
        field(
          "Name of the challenge",
          h("input", { name: "name", placeholder: "Optional", autocomplete: "off" }),
        ),
        h(
          "div",
          { class: "field-row" },
          variantField(preferredVariant()),
          field("Open for", select("hours", OPEN_HOURS, "24")),
        ),
        winnable,
        h(
          "details",
          {},
          h("summary", {}, "Admit only certain players"),
          field(
            "Their player ids, yours too if you want to play",
            h("textarea", { name: "entrants", rows: 3 }),
          ),
        ),
        actions(submitButton("Make the challenge")),
      ),
      winnable,
    ),
  );
}

/** @type {Screen} */
export async function competeScreen(_, signal) {
  const load = (/** @type {string | null} */ cursor) => listMyChallenges(cursor, signal);
  const mine = listingTable(CHALLENGES, await load(null), load);
  return page(
    "Compete",
    h("div", { class: "pair" }, rankedPanel(signal), newChallengePanel(signal)),
    panel("Your challenges", mine),
  );
}
