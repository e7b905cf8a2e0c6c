/** The way into a challenge: play, continue, see the result, or why not. */

import { isMe, myself } from "../api/client.js";
import { takesEntries } from "../api/contests.js";
import { nullIf } from "../api/request.js";
import { startGame } from "../dialogs/leaving.js";
import { actions, button, linkButton, note, whileBusy } from "../ui/controls.js";
import { moment } from "../ui/format.js";
import { linkTo, showAgain } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Challenge } from "../api/types.js" */
/** @typedef {{id: string, status: string}} Attempt */

/** @type {(challenge_id: string, signal: AbortSignal) => Promise<void>} */
async function enter(challenge_id, signal) {
  if ((await startGame({ challenge_id }, signal).catch(nullIf("challenge_closed"))) !== null)
    return;
  toastOnArrival("That deal closed while this page was open. The page is up to date now.");
  showAgain();
}

/** @type {(label: string, challengeId: string, signal: AbortSignal) => HTMLElement} */
export const playButton = (label, challengeId, signal) =>
  button(
    label,
    whileBusy(() => enter(challengeId, signal)),
    "primary",
  );

/**
 * @param {Challenge} challenge
 * @param {Attempt | undefined} attempt The visitor's own.
 * @param {AbortSignal} signal
 * @param {string} [label]
 */
export function wayIn(challenge, attempt, signal, label = "Play this deal") {
  const { id, variant, seed, status, opens_at, entrants, creator_id } = challenge;
  const practice =
    seed && linkButton("Play it for practice", linkTo("deal", { variant, seed, practice: 1 }));
  if (attempt) {
    const text = attempt.status === "playing" ? "Continue your game" : "See your result";
    return actions(linkButton(text, linkTo("game", { id: attempt.id }), "primary"), practice);
  }
  if (!takesEntries(challenge)) return actions(note("Entries have closed."), practice);
  if (entrants && !entrants.includes(myself()?.id ?? "")) {
    const remedy = isMe({ id: creator_id })
      ? "To play, add your own player id to your list."
      : "Send your player id to whoever made it.";
    return actions(
      note(`This is by invitation. ${remedy}`),
      linkButton("Find your player id", linkTo("player")),
    );
  }
  if (status === "upcoming") return note(`It opens ${moment(opens_at)}.`);
  return actions(playButton(label, id, signal));
}
