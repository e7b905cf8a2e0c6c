/** The addresses that lead to a game. */

import { createGame, getGame } from "../api/games.js";
import { isMe, recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { preferredDeal, preferredVariant } from "../api/variants.js";
import { redirectTo } from "../ui/links.js";
import { playScreen } from "./play.js";

/** @import { Screen } from "../parts/page.js" */

/**
 * The game last played, or else a new one.
 * @type {Screen}
 */
export async function resumeScreen(_, signal) {
  const id = recall("game");
  const last = id ? await getGame(id, signal).catch(nullIf("not_found", "still_secret")) : null;
  const resumable = last?.status === "playing" && isMe(last.player);
  const game = resumable ? last : await createGame(preferredDeal(preferredVariant()), signal);
  return redirectTo("game", { id: game.id });
}

/**
 * A deal that someone shared.
 * @type {Screen}
 */
export async function dealScreen({ variant, seed }, signal) {
  const game = await createGame({ variant, seed }, signal);
  return redirectTo("game", { id: game.id });
}

/**
 * A game to play if it is the visitor's own, and otherwise to watch.
 * @type {Screen}
 */
export async function gameScreen({ id = "" }, signal) {
  const game = await getGame(id, signal);
  return isMe(game.player) ? playScreen(game, signal) : redirectTo("watch", { id });
}
