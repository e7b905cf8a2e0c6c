/** The panels of one secret deal, be it a challenge, a daily deal or a tournament's round. */

import { hasCome } from "../api/clock.js";
import { variantOf } from "../api/variants.js";
import { figures, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";
import { wayIn } from "./entry.js";
import { panel } from "./page.js";
import { gameColumns, standings } from "./standings.js";

/** @import { Challenge, Contest } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Attempt } from "./entry.js" */

/** @type {(contest: Contest, subject: string) => string} */
export function promiseOf({ winnable, difficulty }, subject) {
  if (!winnable) return "";
  return `${subject} can be won${difficulty ? `, and is graded ${difficulty}` : ""}. `;
}

/** @param {Challenge} challenge */
function proof({ commitment, seed }) {
  return h(
    "details",
    {},
    h("summary", {}, "How to check that the deal is fair"),
    note(
      "The deal was fixed before anyone played. Its seed is published when the challenge ends, and the seed's SHA-256 is this commitment.",
    ),
    copyField("Commitment", commitment),
    seed && copyField("Seed", seed),
  );
}

/** @type {(challenge: Challenge, attempt: Attempt | undefined, signal: AbortSignal, extra?: Child) => HTMLElement} */
export function termsPanel(challenge, attempt, signal, extra) {
  const { id, variant, seed, closes_at, ends_at } = challenge;
  return panel(
    variantOf(variant).name,
    h(
      "p",
      {},
      `Everyone gets the same cards and one try, with no hints. ${promiseOf(challenge, "This deal")}The highest score wins, then the fewest moves.`,
    ),
    figures({
      [hasCome(closes_at) ? "Entries closed" : "Last start"]: moment(closes_at),
      [seed ? "Ended" : "Ends"]: moment(ends_at),
    }),
    wayIn(challenge, attempt, signal),
    extra || copyField("Invite others with this link", fullLinkTo("challenge", { id })),
    proof(challenge),
  );
}

/** @type {(challenge: Challenge, signal: AbortSignal) => Promise<HTMLElement>} */
export async function standingsPanel({ id, seed, final, creator_id }, signal) {
  const sooner = creator_id ? ", or sooner if its maker closes it" : "";
  return panel(
    final ? "Final standings" : "Standings",
    await standings(["challenges", id], {}, gameColumns(seed !== null), signal),
    !seed && note(`Other players' replays open when the challenge ends${sooner}.`),
  );
}
