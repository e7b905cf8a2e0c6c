/** Ranked play, making a challenge, and the player's challenges and tournaments. */

import { now } from "../api/clock.js";
import { listMyContests } from "../api/contests.js";
import { getMe } from "../api/players.js";
import { preferredVariant, variantOf } from "../api/variants.js";
import { contestForm } from "../parts/contest-form.js";
import { page, panel } from "../parts/page.js";
import { rankedPanel } from "../parts/ranked.js";
import { linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { challengeName, moment, tournamentName } from "../ui/format.js";
import { field, select, variantField } from "../ui/forms.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { capitalized } from "../words/say.js";

/** @import { ContestKind } from "../api/contests.js" */
/** @import { Identity } from "../api/players.js" */
/** @import { Contest } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Listing } from "../ui/listing.js" */

const HOUR_MS = 3_600_000;
const OPEN_HOURS = { 1: "An hour", 24: "A day", 72: "Three days", 168: "A week", 720: "30 days" };

/** @type {(me: Identity, kind: ContestKind, nameOf: (contest: any) => string, signal: AbortSignal) => Promise<HTMLElement>} */
async function myContests(me, kind, nameOf, signal) {
  /** @type {Listing<Contest>} */
  const listing = {
    empty: `${capitalized(kind)}s that you make or play appear here.`,
    columns: [
      {
        title: capitalized(kind),
        cell: (each) => h("a", { href: linkTo(kind, { id: each.id }) }, h("bdi", {}, nameOf(each))),
        look: "name",
      },
      { title: "Game", cell: ({ variant }) => variantOf(variant).name, look: "minor" },
      {
        title: "Ends",
        cell: ({ status, ends_at }) => (status === "final" ? "Ended" : moment(ends_at)),
        look: "number",
      },
    ],
  };
  const load = (/** @type {string | null} */ cursor) => listMyContests(me, kind, cursor, signal);
  return listingTable(listing, await load(null), load);
}

/** @type {(me: Identity, signal: AbortSignal) => HTMLElement} */
function newChallengePanel(me, signal) {
  const fields = h(
    "div",
    { class: "field-row" },
    variantField(preferredVariant()),
    field("Open for", select("hours", OPEN_HOURS, "24")),
  );
  /** @param {Record<string, string>} values */
  const terms = ({ hours }) => ({
    closes_at: new Date(now() + Number(hours) * HOUR_MS).toISOString(),
  });
  return panel(
    "Challenge your friends",
    h("p", {}, "One secret deal for everyone who has the link."),
    contestForm(me, "challenge", [fields], terms, signal),
  );
}

/** @type {Screen} */
export async function competeScreen(_, signal) {
  const me = await getMe(signal);
  const [ranked, challenges, tournaments] = await Promise.all([
    rankedPanel(signal),
    myContests(me, "challenge", challengeName, signal),
    myContests(me, "tournament", tournamentName, signal),
  ]);
  return page(
    "Compete",
    h("div", { class: "pair" }, ranked, newChallengePanel(me, signal)),
    panel("Your challenges", challenges),
    panel(
      "Tournaments",
      h("p", {}, "A series of secret deals with one board, such as a round a day for a week."),
      linkButton("Make a tournament", linkTo("new-tournament"), "primary"),
      tournaments,
    ),
  );
}
