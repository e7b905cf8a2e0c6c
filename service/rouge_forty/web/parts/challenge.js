/** The panels of one secret deal, be it a challenge, a daily deal or a tournament's round. */

import { getChallenge, getTournament, takesEntries } from "../api/contests.js";
import { variantOf } from "../api/variants.js";
import { figures, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { challengeName, moment } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";
import { wayIn } from "./entry.js";
import { panel } from "./page.js";
import { gameRanking, standings } from "./standings.js";

/** @import { ContestKind } from "../api/contests.js" */
/** @import { Challenge, Contest } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Attempt } from "./entry.js" */

/** @type {(contest: Contest, subject: string) => string} */
export function promiseOf({ winnable, difficulty }, subject) {
  if (!winnable) return "";
  return `${subject} can be won${difficulty ? `, and is graded ${difficulty}` : ""}. `;
}

/**
 * The link that invites others, or once nobody can enter, shows them the standings.
 * @type {(kind: ContestKind, contest: Contest) => HTMLElement}
 */
export const invitation = (kind, contest) =>
  copyField(
    takesEntries(contest) ? "Invite others with this link" : "Share the standings",
    fullLinkTo(kind, { id: contest.id }),
  );

/**
 * The `invitation` to a challenge, or for a round, to its whole tournament.
 * @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>}
 */
export async function invitationTo(id, signal) {
  const challenge = await getChallenge(id, signal);
  return challenge.tournament_id
    ? invitation("tournament", await getTournament(challenge.tournament_id, signal))
    : invitation("challenge", challenge);
}

/**
 * Says why a contest that has closed is not yet final.
 * @param {Contest} contest
 */
export const waitingNote = ({ status, ends_at }) =>
  status === "closed" &&
  note(
    `Entries have closed, but a game is still in play. The standings are final once it ends, by ${moment(ends_at)} at the latest.`,
  );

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
  const { variant, status, closes_at, ends_at } = challenge;
  return panel(
    variantOf(variant).name,
    h(
      "p",
      {},
      `Everyone gets the same cards and one try, with no hints. ${promiseOf(challenge, "This deal")}The highest score wins, then the fewest moves.`,
    ),
    figures({
      [takesEntries(challenge) ? "Last start" : "Entries closed"]: moment(closes_at),
      [status === "final" ? "Ended" : "Ends"]: moment(ends_at),
    }),
    wayIn(challenge, attempt, signal),
    extra || invitation("challenge", challenge),
    proof(challenge),
  );
}

/** @type {(challenge: Challenge, signal: AbortSignal) => Promise<HTMLElement>} */
export async function standingsPanel(challenge, signal) {
  const { id, variant, seed, date, final, creator_id } = challenge;
  const title = date ? `${variant} daily ${date}` : challengeName(challenge);
  const sooner = creator_id ? ", or sooner if its maker closes it" : "";
  return panel(
    final ? "Final standings" : "Standings",
    waitingNote(challenge),
    await standings({ path: ["challenges", id], title }, gameRanking(seed !== null), signal),
    !seed && note(`Other players' replays open when the challenge ends${sooner}.`),
  );
}
