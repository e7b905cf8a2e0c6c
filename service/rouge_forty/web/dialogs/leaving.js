/** Starting a game, and asking first what is to become of the one in play. */

import { createGame, giveUp } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { actions, button, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted, moment } from "../ui/format.js";
import { goTo } from "../ui/links.js";

/** @import { Game } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {(body: Record<string, unknown>, signal: AbortSignal) => Promise<void>} */
export async function startGame(body, signal) {
  goTo("game", { id: (await createGame(body, signal)).id });
}

/**
 * Whether leaving a game matters: it will count, and the player has begun it or it has a deadline.
 * @param {Game} game
 */
export const isAtStake = ({ status, mode, version, expires_at }) =>
  status === "playing" && mode !== "imported" && (version > 0 || expires_at !== null);

/**
 * Says what is at stake, and offers to give the game up or to keep it on the way to another.
 * @param {Game} current
 * @param {() => Promise<Game>} create Makes the next game.
 * @param {(next: Game) => unknown} open
 * @param {AbortSignal} signal
 * @param {Child} [wayBack]
 */
export function leavingChoices(current, create, open, signal, wayBack) {
  const { id, variant, move_count, expires_at } = current;
  /** @type {Promise<Game> | undefined} */
  let creating;
  /** @param {boolean} givingUp */
  const leave = (givingUp) =>
    whileBusy(async () => {
      // If no new game can be had, the old one is left as it is.
      const next = await (creating ??= create()).catch((error) => {
        creating = undefined;
        throw error;
      });
      if (givingUp) await giveUp(id, signal);
      open(next);
    });
  const ifKept = expires_at
    ? `Kept, it waits under Profile until ${moment(expires_at)}, and is then lost.`
    : "Kept, it waits under Profile, and is in no statistics until it ends.";
  return [
    h(
      "p",
      {},
      `You are ${counted(move_count, "move")} into a game of ${variantOf(variant).name}. Given up, it counts as a loss. ${ifKept}`,
    ),
    actions(
      button("Give it up", leave(true), "primary"),
      button("Keep it for later", leave(false)),
      wayBack,
    ),
  ];
}

/**
 * Starts a game in place of the current one, after asking about that if it matters.
 * @type {(current: Game, body: Record<string, unknown>, signal: AbortSignal) => Promise<void>}
 */
export async function leaveFor(current, body, signal) {
  if (!isAtStake(current)) return startGame(body, signal);
  const abandoned = new AbortController();
  const wanted = AbortSignal.any([signal, abandoned.signal]);
  const choices = leavingChoices(
    current,
    () => createGame(body, wanted),
    ({ id }) => goTo("game", { id }),
    wanted,
  );
  openDialog("What about this game?", ...choices).addEventListener("close", () =>
    abandoned.abort(),
  );
}
