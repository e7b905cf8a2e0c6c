/** What the player asked for on an earlier visit, while the service was away. */

import { myself } from "../api/client.js";
import { recall } from "../api/memory.js";
import { erase, setName } from "../api/players.js";
import { playerName } from "../ui/format.js";
import { currentAddress, redirectTo, showAgain } from "../ui/links.js";
import { holdToast, toast, toastFailure, toastOnArrival } from "../ui/notices.js";

/** @import { Identity } from "../api/players.js" */

/**
 * Erases a player, and says so on whichever screen is on show by then.
 * @param {Identity} me
 */
export async function eraseAndTell(me) {
  await erase(me, () => toast("Your player will be erased as soon as the service answers."));
  if (myself()) return toast("The player that this browser had before has been erased.");
  // Another screen may yet arrive before the profile does.
  toast("Your player has been erased. You are a new guest now.");
  holdToast();
  return location.hash === "#player" ? showAgain() : redirectTo("player");
}

/**
 * Says that a name was saved after its form was left. A profile on show still has the old one.
 * @param {string} text
 */
export function tellOfRenaming(text) {
  if (currentAddress().screen !== "player") return toast(text);
  toastOnArrival(text);
  return showAgain();
}

async function send() {
  const [me, renaming] = [myself(), recall("unsentName")];
  if (!me) return;
  if (recall("unsentErasure") === me.id) await eraseAndTell(me);
  else if (renaming && (renaming.id ?? me.id) === me.id) {
    const name = playerName(await setName(me, renaming.name));
    tellOfRenaming(`Your name has now been saved: ${name}.`);
  }
}

export const sendUnsent = () => send().catch(toastFailure);
