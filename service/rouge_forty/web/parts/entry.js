/** The way into a challenge: play, continue, see the result, or why not. */

import { hasCome } from "../api/clock.js";
import { isMe, recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { startGame } from "../dialogs/leaving.js";
import { actions, button, linkButton, note, whileBusy } from "../ui/controls.js";
import { moment } from "../ui/format.js";
import { linkTo, showAgain } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Challenge } from "../api/types.js" */
/** @typedef {{id: string, status: string}} Attempt */

/** @param {Challenge} challenge */
export const isOpen = ({ opens_at, closes_at }) => hasCome(opens_at) && !hasCome(closes_at);

/** @type {(challenge_id: string, signal: AbortSignal) => Promise<void>} */
async function enter(challenge_id, signal) {
  if ((await startGame({ challenge_id }, signal).catch(nullIf("challenge_closed"))) !== null)
    return;
  toastOnArrival("That deal closed while this page was open. The page is up to date now.");
  showAgain();
}

/**
 * @param {Challenge} challenge
 * @param {Attempt | undefined} attempt The visitor's own.
 * @param {AbortSignal} signal
 * @param {string} [label]
 */
export function wayIn(challenge, attempt, signal, label = "Play this deal") {
  const { id, variant, seed, opens_at, closes_at, entrants, creator_id } = challenge;
  const practice = seed && linkButton("Play it for practice", linkTo("deal", { variant, seed }));
  if (attempt) {
    const text = attempt.status === "playing" ? "Continue your game" : "See your result";
    return actions(linkButton(text, linkTo("game", { id: attempt.id }), "primary"), practice);
  }
  if (hasCome(closes_at)) return actions(note("Entries have closed."), practice);
  if (entrants && !entrants.includes(recall("player")?.id ?? "")) {
    const remedy = isMe({ id: creator_id })
      ? "To play, add your own player id to your list."
      : "Send your player id to whoever made it.";
    return actions(
      note(`This is by invitation. ${remedy}`),
      linkButton("Find your player id", linkTo("player")),
    );
  }
  if (!hasCome(opens_at)) return note(`It opens ${moment(opens_at)}.`);
  return actions(
    button(
      label,
      whileBusy(() => enter(id, signal)),
      "primary",
    ),
  );
}
