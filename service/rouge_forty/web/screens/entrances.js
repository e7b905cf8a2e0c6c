/** The addresses that lead to a game. */

import { createGame, findMyGame, getGame } from "../api/games.js";
import { isMe, recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { preferredDeal, preferredVariant, variants } from "../api/variants.js";
import { isAtStake, leavingChoices } from "../dialogs/leaving.js";
import { page, panel } from "../parts/page.js";
import { linkButton } from "../ui/controls.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { playScreen } from "./play.js";

/** @import { Game } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

/** @param {Game} game */
const open = ({ id }) => redirectTo("game", { id });

/**
 * Finds the game last played here, if it is still in play. A newly linked device takes up the
 * player's latest.
 * @param {AbortSignal} signal
 */
async function gameInPlay(signal) {
  const id = recall("game");
  const last = id
    ? await getGame(id, { signal }).catch(nullIf("not_found", "still_secret"))
    : await findMyGame({ status: "playing" }, signal);
  return last?.status === "playing" && isMe(last.player) ? last : null;
}

/**
 * Opens the game last played, or else a new one.
 * @type {Screen}
 */
export async function resumeScreen(_, signal) {
  const current = await gameInPlay(signal);
  return open(current ?? (await createGame(preferredDeal(preferredVariant()), signal)));
}

/**
 * Opens a deal that someone shared, without doubling it or displacing another game unasked.
 * @type {Screen}
 */
export async function dealScreen({ variant, seed }, signal) {
  const sameDeal = { variant: variant || variants[0].id, seed, mode: "casual", status: "playing" };
  const begun = seed && (await findMyGame(sameDeal, signal));
  if (begun) {
    if (begun.version) toastOnArrival("You had begun this deal already. Here is that game.");
    return open(begun);
  }
  async function create() {
    const game = await createGame({ variant, seed: seed || undefined }, signal);
    if (!seed) toastOnArrival("That link names no deal, so this is a new one.");
    return game;
  }
  const current = await gameInPlay(signal);
  if (!current || !isAtStake(current)) return open(await create());
  const wayBack = linkButton("Back to my game", linkTo("game", { id: current.id }), "quiet");
  return page(
    "Before you start this deal",
    panel(null, ...leavingChoices(current, create, open, signal, wayBack)),
  );
}

/**
 * Opens a game to play if it is the visitor's own, and otherwise to watch.
 * @type {Screen}
 */
export async function gameScreen({ id = "" }, signal) {
  const game = await getGame(id, { signal });
  return isMe(game.player) ? playScreen(game, signal) : redirectTo("watch", { id });
}
