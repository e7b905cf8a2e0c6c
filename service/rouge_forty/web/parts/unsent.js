/** What the player asked for on an earlier visit, while the service was away. */

import { recall } from "../api/memory.js";
import { erase, setName } from "../api/players.js";
import { playerName } from "../ui/format.js";
import { redirectTo, showAgain } from "../ui/links.js";
import { toast, toastFailure, toastOnArrival } from "../ui/notices.js";

/** @import { Identity } from "../api/players.js" */

/**
 * Erases a player, and says so on whichever screen is on show by then.
 * @param {Identity} me
 */
export async function eraseAndTell(me) {
  await erase(me, () => toast("Your player will be erased as soon as the service answers."));
  if (recall("player")) return toast("The player that this browser had before has been erased.");
  toastOnArrival("Your player has been erased. You are a new guest now.");
  return location.hash === "#player" ? showAgain() : redirectTo("player");
}

async function send() {
  const [me, renaming] = [recall("player"), recall("unsentName")];
  if (!me) return;
  if (recall("unsentErasure") === me.id) await eraseAndTell(me);
  else if (renaming && (renaming.id ?? me.id) === me.id)
    toast(`Your name has now been saved: ${playerName(await setName(me, renaming.name))}.`);
}

export const sendUnsent = () => send().catch(toastFailure);
